"use client";

import { Checkbox } from "@/components/ui/choice";
import type { StemmaError } from "@/lib/client/errors";
import { ownerOfLog } from "@/lib/client/log-owner";
import { isErased } from "@/lib/contract/events/redact";
import type { ErasurePreview, ErasureScope } from "@/lib/contract/schema/audit";
import { listed, nounFor } from "@/lib/contract/words";
import { type FormEvent, type ReactNode, useState } from "react";
import useSWR from "swr";
import { api, asProblem } from "../api";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Input } from "../ui/field";
import { Notice } from "../ui/notice";
import { ProblemNotice } from "../ui/problem-notice";
import { SkeletonRows } from "../ui/skeleton";
import { useAction } from "../use-action";
import { ErasedFields, placesErased } from "./erased-fields";
import { forgetErased } from "./forget-erased";
import { OtherTexts } from "./other-texts";

/** What an erasure starts from. Its texts are chosen in the dialog. */
export type Erasing = Pick<ErasureScope, "events" | "creditor"> & {
  /** Given where the page shows more than this lineage. */
  lineageName?: string;
};

type Props = Erasing & { logId: string; onClose(): void };

function titleOf({ events, creditor }: Erasing): string {
  if (creditor) return isErased(creditor) ? "Erase the rest of this promise?" : `Erase ${creditor}?`;
  if (events === "all") return "Erase all of this lineage's text?";
  return events ? `Erase the text of event ${listed(events.map(String))}?` : "Erase a text?";
}

/** Shows exactly what would go, and erases only that. Mount it outside any list that may change beneath it. */
export function EraseDialog({ logId, events: chosen, creditor, lineageName, onClose }: Props): ReactNode {
  const [related, setRelated] = useState<number[]>([]);
  const events = Array.isArray(chosen) ? [...chosen, ...related] : chosen;
  const { root, params } = ownerOfLog(logId);
  const [texts, setTexts] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  const [reason, setReason] = useState("");
  const [skip, setSkip] = useState(0);
  const [session] = useState(() => Math.random());
  const { run, busy, problem } = useAction();

  const scope = { events, creditor, texts };
  const named = Boolean(events ?? creditor ?? texts.length);
  // It is read again only when asked, so that what is on show is what the button stands for.
  const { data, error, isValidating, mutate } = useSWR<ErasurePreview, StemmaError>(
    named ? [session, scope, skip] : null,
    () => api.call(`POST /${root}/{id}/erasures/preview`, { params, query: { skip }, body: scope }),
    {
      keepPreviousData: true,
      revalidateOnFocus: false,
      revalidateOnReconnect: false,
      shouldRetryOnError: false,
      dedupingInterval: 0,
    },
  );
  const preview = named ? data : undefined;
  const offered = related.length > 0 ? related : (preview?.related ?? []);

  async function erase({ basis, counts, fields }: ErasurePreview): Promise<void> {
    const body = { ...scope, reason: reason.trim(), basis: events === "all" ? undefined : basis };
    await api.call(`POST /${root}/{id}/erasures`, { params, body }).catch(async (thrown: unknown) => {
      if (asProblem(thrown).code === "stale-basis") await mutate();
      throw thrown;
    });
    await forgetErased([...texts, ...fields.map(({ before }) => before)], `Erased text from ${placesErased(counts)}`);
  }

  const unready =
    (typed.trim() && "Add the text that you typed, or clear it.") ||
    (!named && "Name a text first.") ||
    ((!preview || isValidating || error) && "Wait for the preview.") ||
    (preview?.counts.fields === 0 && "There is nothing to erase.") ||
    (!reason.trim() && "Give a reason first.");

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (preview && !unready) void run(() => erase(preview));
  }

  return (
    <Dialog
      open
      wide
      onOpenChange={onClose}
      title={titleOf({ events: chosen, creditor })}
      description="What is struck through goes, and cannot be brought back. Ids, keys, amounts and who owes what stay. The erasure is recorded, and the log still verifies."
    >
      <form onSubmit={submit} className="flex flex-col gap-4 pt-2">
        {root === "fleets" && (
          <Notice>
            {creditor
              ? "This reaches every conversation of the fleet that has their name."
              : "A policy or an identity is copied into the log of each conversation that ran under it. Those copies stay until you erase them there."}
          </Notice>
        )}
        {root === "lineages" && lineageName && (
          <Notice>This reaches only the lineage “{lineageName}”. Any other that names them stays as it is.</Notice>
        )}
        <ProblemNotice problem={error} title="There is no preview" onRetry={mutate} />
        {named && !preview && !error && <SkeletonRows rows={3} />}
        {preview && <ErasedFields preview={preview} skip={skip} onSkip={setSkip} stale={isValidating} />}
        {offered.length > 0 && (
          <Checkbox
            label={`Also erase ${nounFor(offered.length, "event")} ${listed(offered.map(String))}, about the same promise or act`}
            hint="Once its creditor's name has gone, erasing that creditor cannot find them."
            checked={related.length > 0}
            onChange={({ target }) => setRelated(target.checked ? offered : [])}
          />
        )}
        {events !== "all" && (
          <OtherTexts
            repeats={preview?.repeats ?? []}
            texts={texts}
            onChange={(next) => {
              setTexts(next);
              setSkip(0);
            }}
            typed={typed}
            onType={setTyped}
          />
        )}
        <DialogActions problem={problem}>
          <Input
            aria-label="Reason"
            placeholder="Reason. It is kept, so leave out what you are erasing."
            className="order-first flex-1 basis-64"
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
          <Button type="submit" variant="danger" busy={busy} disabledReason={unready}>
            Erase for good
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
