"use client";

import { Archive, Ban, Ellipsis, Handshake, KeyRound, Pencil, Scale, ShieldMinus, ShieldPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { useRoleNeeded } from "../caller";
import { Button, LinkButton } from "../ui/button";
import { Menu, MenuItem, MenuSeparator } from "../ui/menu";
import { OperationIcon } from "../ui/operation-icon";
import { capitalise } from "../words";
import { CredentialDialog, GrantDialog, NarrowDialog, RevokeDialog } from "./authority-dialogs";
import { CommitmentDialog, PreferenceDialog, RenameDialog, RetireDialog } from "./ledger-dialogs";
import { formLink } from "./links";
import { isLive } from "./live-branches";

const COMMANDS = {
  commitment: { label: "Add a promise", Icon: Handshake, Dialog: CommitmentDialog },
  preference: { label: "Assert a preference", Icon: Scale, Dialog: PreferenceDialog },
  rename: { label: "Rename", Icon: Pencil, Dialog: RenameDialog },
  credential: { label: "Issue a credential", Icon: KeyRound, Dialog: CredentialDialog },
  narrow: { label: "Narrow authority", Icon: ShieldMinus, Dialog: NarrowDialog },
  grant: { label: "Grant authority", Icon: ShieldPlus, Dialog: GrantDialog },
  revoke: { label: "Revoke authority", Icon: Ban, Dialog: RevokeDialog },
  retire: { label: "Retire", Icon: Archive, Dialog: RetireDialog },
};

type CommandName = keyof typeof COMMANDS;

const FORMS_IN_MENU = [
  ["handoff", "Hand off"],
  ["copy", "Copy"],
  ["delegate", "Delegate"],
] as const;

/** The links to an incarnation's forms, and a menu of its commands. */
export function IncarnationActions({ manifest, onChanged }: { manifest: Manifest; onChanged?: () => void }): ReactNode {
  const [open, setOpen] = useState<CommandName>();
  const notOperator = useRoleNeeded("operator", "do this");
  const notAdmin = useRoleNeeded("admin", "do this");
  const { id, lineageId, status } = manifest;
  const live = isLive(manifest);
  const Dialog = open && COMMANDS[open].Dialog;

  function item(name: CommandName): ReactNode {
    const { label, Icon } = COMMANDS[name];
    return (
      <MenuItem
        key={name}
        icon={<Icon aria-hidden />}
        danger={name === "revoke" || name === "retire"}
        disabledReason={name === "grant" ? notAdmin : notOperator}
        onSelect={() => setOpen(name)}
      >
        {label}
      </MenuItem>
    );
  }

  return (
    <div className="flex flex-wrap items-center gap-1.5">
      {(["fork", "merge", "reset"] as const).map((operation) => (
        <LinkButton
          key={operation}
          size="sm"
          prefetch={false}
          href={formLink(lineageId, operation, [id])}
          disabledReason={!live && `This incarnation is ${status}. Choose a live one to ${operation}.`}
        >
          <OperationIcon operation={operation} />
          {capitalise(operation)}
        </LinkButton>
      ))}
      <Menu
        trigger={
          <Button size="icon" aria-label="More actions">
            <Ellipsis aria-hidden />
          </Button>
        }
      >
        {live ? (
          <>
            {FORMS_IN_MENU.map(([operation, label]) => (
              <MenuItem
                key={operation}
                icon={<OperationIcon operation={operation} />}
                href={formLink(lineageId, operation, [id])}
              >
                {label}
              </MenuItem>
            ))}
            <MenuSeparator />
            {(["commitment", "preference", "rename"] as const).map(item)}
            <MenuSeparator />
            {(["credential", "narrow", "grant"] as const).map(item)}
            <MenuSeparator />
            {(["revoke", "retire"] as const).map(item)}
          </>
        ) : (
          [item("rename"), status === "passive" && item("retire")]
        )}
      </Menu>
      {Dialog && <Dialog manifest={manifest} onChanged={onChanged} onClose={() => setOpen(undefined)} />}
    </div>
  );
}
