import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireCaller } from "@/app/_lib/session";
import { Commitments } from "@/components/commitments/commitments";
import { Page, PageHeader } from "@/components/ui/page";

export const metadata: Metadata = { title: "Promises" };

export default async function CommitmentsPage(): Promise<ReactNode> {
  await requireCaller();
  return (
    <Page>
      <PageHeader
        title="Promises"
        description="What your agents owe to whom, in every lineage, and how each promise ended."
      />
      <Commitments />
    </Page>
  );
}
