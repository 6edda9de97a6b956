"use client";

import { NuqsAdapter } from "nuqs/adapters/next/app";
import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { useForgetErased } from "../audit/forget-erased";
import { Toaster } from "../ui/toast";

export function Providers({ children }: { children: ReactNode }): ReactNode {
  useForgetErased();
  return (
    <NuqsAdapter>
      <Tooltip.Provider delayDuration={250}>{children}</Tooltip.Provider>
      <Toaster />
    </NuqsAdapter>
  );
}
