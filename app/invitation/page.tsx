import type { Metadata } from "next";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { InvitationForm } from "@/components/access/invitation-form";
import { oidcSettings } from "@/lib/auth/settings";

export const metadata: Metadata = { title: "Invitation" };

export default async function InvitationPage(): Promise<ReactNode> {
  await connection();
  return <InvitationForm provider={oidcSettings()?.name ?? null} />;
}
