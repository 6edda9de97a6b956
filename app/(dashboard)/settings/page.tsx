import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireCaller } from "@/app/_lib/session";
import { AccountSection } from "@/components/settings/account-section";
import { DemoSection } from "@/components/settings/demo-section";
import { PeopleSection } from "@/components/settings/people-section";
import { TokensSection } from "@/components/settings/tokens-section";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeader } from "@/components/ui/page";
import { accountOf } from "@/lib/auth/people";
import { hasRole } from "@/lib/contract/caller";

export const metadata: Metadata = { title: "Settings" };

export default async function SettingsPage(): Promise<ReactNode> {
  const caller = await requireCaller();
  const limit = caller.label ?? (caller.fleet ? `fleet ${caller.fleet}` : null);
  return (
    <Page narrow>
      <PageHeader title="Settings" />
      <AccountSection account={await accountOf(caller)} label={limit} />
      {hasRole(caller, "admin") && !limit ? (
        <>
          <PeopleSection />
          <TokensSection />
          <DemoSection />
        </>
      ) : (
        <Notice tone="neutral">
          {limit
            ? `A token limited to a ${caller.fleet ? "fleet" : "label"} cannot manage`
            : "Only an admin can manage"}{" "}
          people and tokens.
        </Notice>
      )}
    </Page>
  );
}
