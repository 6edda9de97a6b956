import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Statement } from "@/components/statement/statement";
import { requireCaller } from "@/app/_lib/session";

export const metadata: Metadata = { title: "Statement" };

export default async function StatementPage(): Promise<ReactNode> {
  await requireCaller();
  return <Statement />;
}
