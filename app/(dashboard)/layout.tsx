import type { ReactNode } from "react";
import { requireCaller } from "@/app/_lib/session";
import { SignOutButton } from "@/components/access/sign-out-button";
import { CallerProvider } from "@/components/caller";
import { CommandPalette } from "@/components/search/command-palette";
import { Shell } from "@/components/shell/shell";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { role, actor } = await requireCaller();
  return (
    <CallerProvider caller={{ role, actor }}>
      <Shell search={<CommandPalette />} signOut={<SignOutButton />}>
        {children}
      </Shell>
    </CallerProvider>
  );
}
