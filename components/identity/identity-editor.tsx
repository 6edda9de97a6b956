"use client";

import type { FormEvent, ReactNode } from "react";
import { ownerOfLog } from "@/lib/client/log-owner";
import type { Identity } from "@/lib/contract/schema/policy";
import type { IdentityVersion } from "@/lib/contract/schema/versions";
import { api, refreshAll } from "../api";
import { Button } from "../ui/button";
import { Card, CardBody, CardHeader } from "../ui/card";
import { Field, Input, Textarea } from "../ui/field";
import { Notice } from "../ui/notice";
import { ProblemNotice } from "../ui/problem-notice";
import { toast } from "../ui/toast";
import { useAction } from "../use-action";
import { useSendOnce } from "../use-send-once";
import { type ConstraintDraft, ConstraintFields } from "./constraint-fields";
import { IdentityDiff, sameWording } from "./identity-diff";
import { asTyped, withEndingsOf } from "./line-endings";

/** `from` is the version that it started from, and `after` the latest at that time. */
export type IdentityDraft = {
  from?: number;
  after?: number;
  typed: string;
  author: string;
  constraints: ConstraintDraft[];
};

export function draftFrom(
  from: IdentityVersion | undefined,
  latest: IdentityVersion | undefined,
  author: string,
): IdentityDraft {
  const constraints = from?.constraints.map(({ id, text }, row) => ({ row, id, text: asTyped(text) })) ?? [];
  return { from: from?.version, after: latest?.version, typed: asTyped(from?.text ?? ""), author, constraints };
}

type Props = {
  logId: string;
  draft: IdentityDraft;
  onEdit: (change: Partial<IdentityDraft>) => void;
  /** The version that the draft starts from, and the one that it will follow. */
  from: IdentityVersion | undefined;
  latest: IdentityVersion | undefined;
  onClose: () => void;
};

export function IdentityEditor({ logId, draft, onEdit, from, latest, onClose }: Props): ReactNode {
  const { typed, author, constraints: drafts, after: latestAtStart } = draft;
  const sendOnce = useSendOnce();
  const { run, busy, problem } = useAction();

  const constraints = drafts.map(({ row, id, text }) => {
    const before = from?.constraints[row];
    return { id: id === before?.id ? id : id.trim(), text: withEndingsOf(before?.text ?? "", text) };
  });
  const identity: Identity = { text: withEndingsOf(from?.text ?? "", typed), author, constraints };
  const unchanged = latest !== undefined && sameWording(latest, identity);

  async function publish(): Promise<void> {
    const { root, params } = ownerOfLog(logId);
    // If another version has come meanwhile, show it first, so that nobody undoes it unawares.
    const { items } = await api.call(`GET /${root}/{id}/identity`, { params, query: { order: "desc", limit: 1 } });
    if (items[0]?.version !== latest?.version) return refreshAll();
    const { version } = await sendOnce(`POST /${root}/{id}/identity`, { params, body: identity });
    await refreshAll();
    toast(`Published version ${version}`);
    onClose();
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!unchanged) void run(publish);
  }

  return (
    <Card>
      <CardHeader
        title={latest ? `Draft of version ${latest.version + 1}` : "Write the identity"}
        description="A running session gets it with its next preamble. Earlier versions stay in the log."
      />
      <form onSubmit={submit}>
        <CardBody className="flex flex-col gap-5">
          <Field label="Instructions" hint="Kept byte for byte, with every space and line ending.">
            <Textarea
              required
              autoFocus
              rows={10}
              className="font-mono text-xs/5"
              value={typed}
              onChange={({ target }) => onEdit({ typed: target.value })}
            />
          </Field>
          <ConstraintFields drafts={drafts} onChange={(changed) => onEdit({ constraints: changed })} />
          <Field label="Author" hint="Who answers for these words." className="max-w-xs">
            <Input required value={author} onChange={({ target }) => onEdit({ author: target.value })} />
          </Field>
          {latest && !unchanged && (
            <div className="flex flex-col gap-3 border-t pt-4">
              <h3 className="font-semibold">Changes from version {latest.version}</h3>
              <IdentityDiff before={latest} after={identity} />
            </div>
          )}
          {latest && latest.version !== latestAtStart && !busy && (
            <Notice tone="warn" title={`${latest.by.name} published version ${latest.version} while you were writing`}>
              Your draft is not published yet. Check above that it undoes nothing by mistake.
            </Notice>
          )}
          <ProblemNotice problem={problem} title="It was not published" />
          <div className="flex justify-end gap-2">
            <Button onClick={onClose}>Discard the draft</Button>
            <Button
              type="submit"
              variant="primary"
              busy={busy}
              disabledReason={unchanged && "Nothing has changed yet."}
            >
              Publish
            </Button>
          </div>
        </CardBody>
      </form>
    </Card>
  );
}
