"use client";

import { Eraser } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { ownerOfLog } from "@/lib/client/log-owner";
import type { ErasureRequest } from "@/lib/contract/schema/audit";
import { fleetOfLog } from "@/lib/contract/state/kinds";
import { counted, listed, nounFor } from "@/lib/contract/words";
import { api, refreshAll } from "../api";
import { useRoleNeeded } from "../caller";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Field, Input } from "../ui/field";
import { Notice } from "../ui/notice";
import { toast } from "../ui/toast";
import { useAction } from "../use-action";

type Props = { logId: string; events: ErasureRequest["events"] };

function EraseForm({ logId, events, onDone }: Props & { onDone: () => void }): ReactNode {
  const [reason, setReason] = useState("");
  const [repeats, setRepeats] = useState<number[] | null>(null);
  const { run, busy, problem } = useAction();

  function submit(event: FormEvent): void {
    event.preventDefault();
    void run(async () => {
      const body = { events: repeats ?? events, reason };
      const { root, params } = ownerOfLog(logId);
      const { erased, alsoIn } = await api.call(`POST /${root}/{id}/erasures`, { params, body });
      toast(`Erased the text of ${counted(erased, "event")}`);
      if (alsoIn.length > 0 && !repeats) setRepeats(alsoIn);
      else onDone();
    });
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-4">
      {repeats && (
        <Notice tone="warn" title="Erased, but some of that text is elsewhere too">
          It is also in {nounFor(repeats.length, "event")} {listed(repeats.map(String), 12)}.
        </Notice>
      )}
      <Field label="Reason" hint="The reason is kept, so do not repeat what you are erasing.">
        <Input value={reason} onChange={(change) => setReason(change.target.value)} />
      </Field>
      <DialogActions problem={problem}>
        <Button type="submit" variant="danger" busy={busy} disabledReason={!reason.trim() && "Give a reason first."}>
          {repeats ? "Erase those too" : "Erase for good"}
        </Button>
      </DialogActions>
    </form>
  );
}

export function EraseButton({ logId, events, onErased }: Props & { onErased?: () => void }): ReactNode {
  const [open, setOpen] = useState(false);
  const notAdmin = useRoleNeeded("admin", "erase data");

  // Reading again takes this button away with the text, so that waits until the dialog has closed.
  function close(): void {
    setOpen(false);
    onErased?.();
    void refreshAll();
  }

  return (
    <>
      <Button variant="ghost" size="sm" disabledReason={notAdmin} onClick={() => setOpen(true)}>
        <Eraser aria-hidden />
        {events === "all" ? "Erase all text" : "Erase text"}
      </Button>
      <Dialog
        open={open}
        onOpenChange={close}
        title={
          events === "all"
            ? "Erase all of this lineage's text?"
            : `Erase the text of event ${listed(events.map(String))}?`
        }
        description="Names, terms, reasons and receipts go, and cannot be brought back. Ids, keys and who owes what stay. The erasure is recorded, and the log still verifies."
      >
        {fleetOfLog(logId) !== null && (
          <Notice tone="warn">
            A policy or an identity is copied into the log of each conversation that ran under it. Those copies stay
            until you erase them there.
          </Notice>
        )}
        <EraseForm logId={logId} events={events} onDone={close} />
      </Dialog>
    </>
  );
}
