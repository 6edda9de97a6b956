import type { ReactNode } from "react";
import { CallerProvider } from "@/components/caller";
import { Shell } from "@/components/shell/shell";
import { SYSTEM } from "@/lib/contract/caller";

export default function DashboardLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <CallerProvider caller={{ role: "admin", actor: SYSTEM }}>
      <Shell>{children}</Shell>
    </CallerProvider>
  );
}
