import type { ReactNode } from "react";
import type { Effect } from "@/lib/contract/schema/manifest";
import { counted } from "@/lib/contract/words";
import { ActDetails } from "../../fleet/act-details";
import { Mention } from "../../fleet/mention";
import { Card } from "../../ui/card";
import { Section } from "../../ui/page";
import { RelativeTime } from "../../ui/relative-time";
import { StatusBadge } from "../../ui/status-badge";
import { EffectActions } from "../effect-actions";
import { effectKey } from "./changes";
import { ChangeMark, changeOf } from "./changes-notice";
import type { FormState } from "./use-operation-form";

export function EffectList({ effects, form }: { effects: Effect[]; form: FormState }): ReactNode {
  return (
    <Card>
      <ul className="divide-y">
        {effects.map((effect) => (
          <li
            key={effect.key}
            data-open={effect.status === "unconfirmed" ? "" : undefined}
            className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3"
          >
            <div className="min-w-0 flex-1 basis-56 wrap-anywhere">
              <p>
                <span className="font-mono text-[0.8125rem]">{effect.action}</span> on <Mention text={effect.target} />{" "}
                <ChangeMark kind={changeOf(form.changes, effectKey(effect.key))} />
              </p>
              <ActDetails effect={effect} />
              <p className="text-xs text-muted">
                <RelativeTime at={effect.occurredAt} /> · key {effect.key}
                {effect.attempt > 1 && ` · attempt ${effect.attempt}`}
              </p>
            </div>
            <StatusBadge status={effect.status} />
            {!form.closed && <EffectActions effect={effect} onChanged={() => form.onReadback(effect)} />}
          </li>
        ))}
      </ul>
    </Card>
  );
}

/** The effects that block the plan, each with its readback. */
export function UnconfirmedEffects({ form }: { form: FormState }): ReactNode {
  const findings = form.plan?.findings.filter(({ code }) => code === "effect-unconfirmed") ?? [];
  const effects = findings.flatMap(({ sides }) => sides[0]?.effect ?? []);
  if (effects.length === 0) return null;
  return (
    <Section
      title={`${counted(effects.length, "act has", "acts have")} no receipt`}
      description="The agent began this, and nobody knows whether it happened. Check, and record what you find."
    >
      <EffectList effects={effects} form={form} />
    </Section>
  );
}
