import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { requireCaller } from "@/app/_lib/session";
import { Connect } from "@/components/connect/connect";
import { WebhookSection } from "@/components/connect/webhook-section";
import { Page, PageHeader } from "@/components/ui/page";
import { siteOrigin } from "@/lib/auth/site";

export const metadata: Metadata = { title: "Connect an agent" };

export default async function ConnectPage(): Promise<ReactNode> {
  await requireCaller();
  return (
    <Page narrow>
      <PageHeader
        title="Connect an agent"
        description="A connected agent knows its own id, keeps its instructions and promises from one session to the next, and asks before it acts."
      />
      <Connect url={siteOrigin(await headers())} />
      <hr className="my-2" />
      <WebhookSection />
    </Page>
  );
}
