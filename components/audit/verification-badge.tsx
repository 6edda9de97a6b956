"use client";

import { ShieldAlert, ShieldCheck, ShieldQuestion } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ownerOfLog } from "@/lib/client/log-owner";
import type { Verification } from "@/lib/contract/schema/audit";
import { counted } from "@/lib/contract/words";
import { useApi } from "../api";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { ProblemNotice } from "../ui/problem-notice";

/** Verifying reads the whole log, so a longer one waits until someone asks. */
const CHECKED_UNASKED = 2000;
const ONCE = { revalidateOnFocus: false, revalidateOnReconnect: false, revalidateIfStale: false };

function Outcome({ verification: { faults, events, erased } }: { verification: Verification }): ReactNode {
  const [fault] = faults;
  if (fault) {
    return (
      <Notice tone="danger" title={`Event ${fault.seq} does not verify`}>
        {fault.message} Do not rely on this log until it is restored from a backup.
      </Notice>
    );
  }
  return (
    <Notice tone="ok" title={`${counted(events, "event forms", "events form")} one unbroken chain`}>
      {erased > 0
        ? `The text of ${counted(erased, "event was", "events was")} erased, on the record.`
        : "None was altered or erased."}
    </Notice>
  );
}

export function VerificationBadge({ logId, seq }: { logId: string; seq: number }): ReactNode {
  const [wanted, setWanted] = useState(seq <= CHECKED_UNASKED);
  const { root, params } = ownerOfLog(logId);
  const { data, error, isValidating, mutate } = useApi(
    `GET /${root}/{id}/verification`,
    wanted ? { params } : null,
    ONCE,
  );

  const trigger = (
    <Button variant="ghost" size="sm" onClick={() => setWanted(true)}>
      {!data && <ShieldQuestion aria-hidden />}
      {data?.ok && <ShieldCheck aria-hidden className="text-ok" />}
      {data?.ok === false && <ShieldAlert aria-hidden className="text-danger" />}
      {data ? (
        data.ok ? (
          "Log verified"
        ) : (
          <span className="text-danger">Log broken</span>
        )
      ) : isValidating ? (
        "Verifying…"
      ) : (
        "Verify log"
      )}
    </Button>
  );
  return (
    <Dialog
      title="The log's hash chain"
      description="Each event holds the hash of the one before, so a change to any of them shows."
      trigger={trigger}
    >
      <ProblemNotice problem={error} />
      {data && <Outcome verification={data} />}
      <p className="text-muted">
        Someone who can rewrite the whole database could make a new chain. To rule that out, keep a signed{" "}
        <code className="font-mono text-xs">stemma checkpoint</code> elsewhere, and verify against it.
      </p>
      <Button className="self-end" busy={isValidating} onClick={() => void mutate()}>
        {isValidating ? "Verifying…" : "Verify again"}
      </Button>
    </Dialog>
  );
}
