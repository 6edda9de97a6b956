"use client";

import type { ReactNode } from "react";
import { shortName } from "@/lib/contract/names";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { useApi } from "../../api";
import { CodeBlock } from "../../ui/code-block";
import { Field, Textarea } from "../../ui/field";
import { Section } from "../../ui/page";
import { EffectList } from "../form/unconfirmed-effects";
import { useOperationForm } from "../form/use-operation-form";
import { newId } from "../new-id";
import { readLines } from "../typed-text";
import { ConstraintReports, type Report } from "./constraint-reports";
import { childOf, type SingleFields, SingleFrame } from "./single-frame";

type Fields = SingleFields & { scopeState: string; decisions: string; drift: string; reports: Report[] };

export function HandoffForm({ parent }: { parent: Manifest }): ReactNode {
  const latest = { params: { id: parent.lineageId }, query: { order: "desc", limit: 1 } } as const;
  const identity = useApi("GET /lineages/{id}/identity", latest).data?.items[0];
  const constraints = identity?.constraints ?? [];
  const isAboutPresentWording = ({ constraint, wording }: Report): boolean =>
    constraints.some(({ id, text }) => id === constraint && text === wording);
  const form = useOperationForm<Fields>({
    name: `handoff:${parent.principal}`,
    blank: () => ({
      id: newId(),
      name: parent.name,
      scopeState: "",
      decisions: parent.handoff?.active_decisions.join("\n") ?? "",
      drift: "",
      reports: [],
    }),
    requestOf: (fields) => ({
      type: "handoff",
      parent: parent.id,
      child: childOf(fields),
      document: {
        identity_version: identity?.version,
        scope_state: fields.scopeState.trim(),
        active_decisions: readLines(fields.decisions),
        drift_indicators: readLines(fields.drift),
        constraint_compliance_log: fields.reports
          .filter(isAboutPresentWording)
          .map(({ evidence, wording, ...report }) => ({ ...report, evidence: evidence.trim() || undefined })),
      },
    }),
  });
  const { fields, edit } = form;
  const child = form.plan?.children[0];
  const identityBlock = child?.handoff?.identity_block;
  const doubts = child?.status === "quarantined" ? child.effects.filter(({ status }) => status === "unconfirmed") : [];

  return (
    <SingleFrame
      form={form}
      parent={parent}
      title={`Hand off ${shortName(parent.name)}`}
      description="This session ends. The next takes over its promises, its grant and this document."
      verb="Hand off"
    >
      <Field label="Where the work stands">
        <Textarea value={fields.scopeState} onChange={({ target }) => edit({ scopeState: target.value })} />
      </Field>
      <Field label="Decisions in force" optional hint="One on each line.">
        <Textarea value={fields.decisions} onChange={({ target }) => edit({ decisions: target.value })} />
      </Field>
      <Field label="Signs of drift" optional hint="One on each line. A new one raises an alert.">
        <Textarea rows={2} value={fields.drift} onChange={({ target }) => edit({ drift: target.value })} />
      </Field>
      <ConstraintReports
        constraints={constraints}
        reports={fields.reports.filter(isAboutPresentWording)}
        onChange={(reports) => edit({ reports })}
      />
      {doubts.length > 0 && (
        <Section
          title="Acts without a receipt"
          description="The next session is quarantined until each has a receipt or a check."
        >
          <EffectList effects={doubts} form={form} />
        </Section>
      )}
      {identityBlock && (
        <Section title="Identity" description="Stemma carries it over from the log, word for word.">
          <CodeBlock wrap code={identityBlock} label="the identity" />
        </Section>
      )}
    </SingleFrame>
  );
}
