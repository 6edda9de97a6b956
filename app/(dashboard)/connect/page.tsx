import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { requireCaller } from "@/app/_lib/session";
import { Connect } from "@/components/connect/connect";
import { NoticesSection } from "@/components/connect/notices-section";
import { Page, PageHeader } from "@/components/ui/page";
import { siteOrigin } from "@/lib/auth/site";
import { hasRole } from "@/lib/contract/caller";
import { installed } from "@/lib/package-folder";

export const metadata: Metadata = { title: "Connect an agent" };

export default async function ConnectPage(): Promise<ReactNode> {
  const caller = await requireCaller();
  const url = siteOrigin(await headers());
  const isOwnMachine = /^https?:\/\/(127\.0\.0\.1|localhost|\[::1\])(:|$)/.test(url) && hasRole(caller, "operator");
  return (
    <Page narrow>
      <PageHeader
        title="Connect an agent"
        description="A connected agent knows its own id, keeps its instructions and promises from one session to the next, and asks before it acts."
      />
      <Connect url={url} packageFolder={(isOwnMachine && installed.folder) || null} />
      <hr className="my-2" />
      <NoticesSection />
    </Page>
  );
}
