import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireCaller } from "@/app/_lib/session";
import { Analyser } from "@/components/analyser/analyser";
import { CodeBlock } from "@/components/ui/code-block";
import { Page, PageHeader, Section } from "@/components/ui/page";

export const metadata: Metadata = { title: "Analyser" };

export default async function AnalyserPage(): Promise<ReactNode> {
  await requireCaller();
  return (
    <Page>
      <PageHeader
        title="Analyser"
        description="Audit a fork, reset, merge or copy that another system carried out, from its document alone. The document never leaves this browser."
      />
      <Analyser />
      <Section title="In a pipeline" description="The command needs no server, and exits with 1 on a block.">
        <CodeBlock label="the command" code="stemma analyse transition.json" />
      </Section>
    </Page>
  );
}
