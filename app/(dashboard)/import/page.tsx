import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireCaller } from "@/app/_lib/session";
import { Importer } from "@/components/import/importer";
import { CodeBlock } from "@/components/ui/code-block";
import { Page, PageHeader, Section } from "@/components/ui/page";

export const metadata: Metadata = { title: "Import history" };

export default async function ImportPage(): Promise<ReactNode> {
  await requireCaller();
  return (
    <Page narrow>
      <PageHeader
        title="Import history"
        description="Turn the transcripts that your agents have already written into lineages. They are read in this browser, and only short excerpts are sent, with keys and tokens masked."
      />
      <Importer />
      <Section
        title="From a terminal"
        description="The command finds the usual folders by itself, follows them as the agents work, and also reads a git repository."
      >
        <CodeBlock
          label="Import commands"
          code={"stemma import\nstemma import --watch\nstemma import path/to/repository"}
        />
      </Section>
    </Page>
  );
}
