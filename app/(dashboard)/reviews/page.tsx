import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireCaller } from "@/app/_lib/session";
import { Inbox } from "@/components/review/inbox/inbox";

export const metadata: Metadata = { title: "Reviews" };

export default async function InboxPage(): Promise<ReactNode> {
  await requireCaller();
  return <Inbox />;
}
