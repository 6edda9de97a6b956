"use client";

import { Pause, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { useRoleNeeded } from "../caller";
import { CommandDialog } from "../review/command-dialog";
import { readScopes } from "../review/typed-text";
import { Row } from "../settings/row";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Field, Input, Textarea } from "../ui/field";
import { Notice } from "../ui/notice";
import { RelativeTime } from "../ui/relative-time";
import { StatusBadge } from "../ui/status-badge";
import { useSendOnce } from "../use-send-once";

export function Scopes({ scopes }: { scopes: string[] }): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1">
      {scopes.map((scope) => (
        <Badge key={scope} mono>
          {scope}
        </Badge>
      ))}
    </span>
  );
}

type Change = "pause" | "resume" | "edit";

/** A project is a fleet of sessions, and binds only those that are guarded. */
const nounsFor = ({ observed }: Fleet): { whole: string; member: string } =>
  observed ? { whole: "project", member: "guarded session" } : { whole: "fleet", member: "conversation" };

function wordsFor(fleet: Fleet, change: Change): Record<"title" | "description" | "submitLabel" | "done", string> {
  const { whole, member } = nounsFor(fleet);
  return {
    pause: {
      title: `Pause the ${whole}`,
      description: `From the moment this is recorded, no ${member} gets a permit to act. Acts already under way can still finish, and promises stay owed.`,
      submitLabel: "Pause",
      done: "Paused",
    },
    resume: {
      title: `Resume the ${whole}`,
      description: `Its ${member}s can act again at once, within this ceiling.`,
      submitLabel: "Resume",
      done: "Resumed",
    },
    edit: {
      title: "Change the ceiling",
      description: `It holds at once for every ${member}, also those under way.`,
      submitLabel: "Change",
      done: "Changed the ceiling",
    },
  }[change];
}

function CeilingDialog({ fleet, change, onClose }: { fleet: Fleet; change: Change; onClose: () => void }): ReactNode {
  const sendOnce = useSendOnce();

  async function send(field: (name: string) => string): Promise<unknown> {
    const body = { scopes: readScopes(field("scopes")), reason: field("reason") };
    return sendOnce("POST /fleets/{id}/scopes", { params: { id: fleet.id }, body });
  }

  return (
    <CommandDialog {...wordsFor(fleet, change)} danger={change === "pause"} send={send} onClose={onClose}>
      {change === "edit" && fleet.scopes.length === 0 && (
        <Notice tone="warn">The {nounsFor(fleet).whole} is paused, and this resumes it.</Notice>
      )}
      {change !== "pause" && (
        <Field
          label="What it may do"
          hint={
            fleet.observed
              ? "Actions, with spaces between them. For local work only: file.* shell.* git.commit"
              : "Actions, with spaces between them. mail.* covers all that start with mail."
          }
        >
          <Input name="scopes" required className="font-mono" defaultValue={fleet.scopesBeforePause.join(" ")} />
        </Field>
      )}
      <Field label="Reason">
        <Textarea name="reason" required rows={2} />
      </Field>
    </CommandDialog>
  );
}

/** Pauses a fleet that runs and resumes one that is paused or, with `edit`, changes its ceiling. */
export function CeilingButton({ fleet, edit }: { fleet: Fleet; edit?: boolean }): ReactNode {
  // Fixed when the dialog opens, so that another admin's pause cannot turn this one into a resume.
  const [open, setOpen] = useState<Change>();
  const notAdmin = useRoleNeeded("admin", `pause a ${nounsFor(fleet).whole} or change its ceiling`);
  const change = edit ? "edit" : fleet.scopes.length > 0 ? "pause" : "resume";
  return (
    <>
      <Button
        variant={change === "resume" ? "primary" : "secondary"}
        size={edit ? "sm" : "md"}
        disabledReason={notAdmin}
        onClick={() => setOpen(change)}
      >
        {change === "pause" && <Pause aria-hidden />}
        {change === "resume" && <Play aria-hidden />}
        {wordsFor(fleet, change).submitLabel}
      </Button>
      {open && <CeilingDialog fleet={fleet} change={open} onClose={() => setOpen(undefined)} />}
    </>
  );
}

function Why({ fleet: { scopesCause } }: { fleet: Fleet }): ReactNode {
  return (
    <>
      <q>{scopesCause.because}</q> · {scopesCause.by.name} · <RelativeTime at={scopesCause.at} />
    </>
  );
}

export function PausedNotice({ fleet }: { fleet: Fleet }): ReactNode {
  if (fleet.scopes.length > 0) return null;
  return (
    <Notice tone="warn" title={`Paused: no ${nounsFor(fleet).member} can act`}>
      <Why fleet={fleet} />
    </Notice>
  );
}

export function CeilingRow({ fleet }: { fleet: Fleet }): ReactNode {
  return (
    <Row
      title={
        <>Ceiling {fleet.scopes.length > 0 ? <Scopes scopes={fleet.scopes} /> : <StatusBadge status="paused" />}</>
      }
      detail={
        <>
          The most that any {nounsFor(fleet).member} may do.{" "}
          {!(fleet.observed && fleet.scopesCause.seq === 1) && <Why fleet={fleet} />}
        </>
      }
    >
      <CeilingButton edit fleet={fleet} />
    </Row>
  );
}
