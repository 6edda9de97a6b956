import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Stopped } from "@/components/stopped/stopped";
import { Page, PageHeader } from "@/components/ui/page";
import { requireCaller } from "@/app/_lib/session";

export const metadata: Metadata = { title: "Stopped" };

export default async function StoppedPage(): Promise<ReactNode> {
  await requireCaller();
  return (
    <Page>
      <PageHeader
        title="Stopped"
        description="The acts that the gate refused, latest first. One that waits for a person is in the reviews."
      />
      <Stopped />
    </Page>
  );
}
