"use client";

import type { ReactNode } from "react";
import { LIMITS } from "@/lib/contract/limits";
import { shortName } from "@/lib/contract/names";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { useApi } from "../../api";
import { Card } from "../../ui/card";
import { Field, Input, Select } from "../../ui/field";
import { Section } from "../../ui/page";
import { EffectList } from "../form/unconfirmed-effects";
import { type FormState, useOperationForm } from "../form/use-operation-form";
import { newId } from "../new-id";
import { checkpointsOf } from "./checkpoints";
import { childOf, type SingleFields, SingleFrame } from "./single-frame";

/** An empty `checkpoint` means the one whose id is typed. */
type Fields = SingleFields & { checkpoint: string; typedId: string; checkpointRef: string };

const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

function ForgottenEffects({ form }: { form: FormState }): ReactNode {
  const child = form.plan?.children[0];
  const checkpoint = useApi("GET /incarnations/{id}", child?.checkpoint ? { params: { id: child.checkpoint } } : null, {
    keepPreviousData: true,
  }).data;
  if (!child || !checkpoint) return null;
  const forgotten = child.effects.filter(
    ({ status, cause }) => status === "unconfirmed" || (status === "confirmed" && cause.seq > checkpoint.seq),
  );
  return (
    <Section
      title="What it will not remember"
      description="What was done since the checkpoint began stays done, and the gate still refuses a repeat."
    >
      {forgotten.length > 0 ? (
        <EffectList effects={forgotten} form={form} />
      ) : (
        <Card className="p-4 text-muted">No act is on record since then.</Card>
      )}
      {forgotten.length >= LIMITS.recentEffects && (
        <p className="text-muted">These are the newest. The explorer&rsquo;s Acts tab has them all.</p>
      )}
    </Section>
  );
}

export function ResetForm({ parent }: { parent: Manifest }): ReactNode {
  const form = useOperationForm<Fields>({
    name: `reset:${parent.principal}`,
    blank: () => ({ id: newId(), name: parent.name, checkpoint: parent.id, typedId: "", checkpointRef: "" }),
    requestOf: (fields) => ({
      type: "reset",
      parent: parent.id,
      checkpoint: fields.checkpoint || fields.typedId.trim() || undefined,
      checkpointRef: fields.checkpointRef.trim() || undefined,
      child: childOf(fields),
    }),
  });
  const { fields, edit } = form;
  const newest = useApi("GET /lineages/{id}/incarnations", {
    params: { id: parent.lineageId },
    query: { order: "desc", limit: LIMITS.pageSize },
  });
  const checkpoints = checkpointsOf(parent, newest.data?.items ?? []);

  return (
    <SingleFrame
      form={form}
      parent={parent}
      title={`Reset ${shortName(parent.name)}`}
      description="Its memory goes back to a checkpoint. Its promises, preferences and grant stay as they are now."
      verb="Reset"
      incomplete={!fields.checkpoint && !fields.typedId.trim() && "Give the checkpoint's id first."}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Checkpoint">
          <Select value={fields.checkpoint} onChange={({ target }) => edit({ checkpoint: target.value })}>
            {checkpoints.map(({ id, name, status, createdAt }) => (
              <option key={id} value={id}>
                {name} · {status === "passive" && "backup · "}
                {when.format(new Date(createdAt))}
              </option>
            ))}
            <option value="">Another, by its id</option>
          </Select>
        </Field>
        {!fields.checkpoint && (
          <Field label="The checkpoint's id">
            <Input value={fields.typedId} onChange={({ target }) => edit({ typedId: target.value })} />
          </Field>
        )}
        <Field label="The runtime's name for it" optional>
          <Input value={fields.checkpointRef} onChange={({ target }) => edit({ checkpointRef: target.value })} />
        </Field>
      </div>
      <ForgottenEffects form={form} />
    </SingleFrame>
  );
}
