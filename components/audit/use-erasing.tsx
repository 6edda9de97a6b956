"use client";

import { Eraser } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useRoleNeeded } from "../caller";
import { Button } from "../ui/button";
import { EraseDialog, type Erasing } from "./erase-dialog";

export type ErasingIn = Erasing & { logId?: string };

export type ErasingControls = {
  open(what: ErasingIn): void;
  button(label: string, what: ErasingIn): ReactNode;
  /** Render it outside the list, where no new page of events can take it away. */
  dialog: ReactNode;
};

/** `logId` serves the buttons that name none. */
export function useErasing(logId = ""): ErasingControls {
  const [erasing, setErasing] = useState<ErasingIn>();
  const notAdmin = useRoleNeeded("admin", "erase data");
  return {
    open: setErasing,
    button: (label, what) => (
      <Button variant="ghost" size="sm" disabledReason={notAdmin} onClick={() => setErasing(what)}>
        <Eraser aria-hidden /> {label}
      </Button>
    ),
    dialog: erasing && <EraseDialog logId={logId} {...erasing} onClose={() => setErasing(undefined)} />,
  };
}
