"use client";

import { type ReactNode, useState } from "react";
import type { Origin } from "@/lib/api/schemas/origin";
import type { Manifest } from "@/lib/contract/schema/manifest";
import type { Fact } from "@/lib/contract/schema/plan";
import { Badge, type Tone } from "../ui/badge";
import { Button } from "../ui/button";
import { withScope } from "../words";

const PAGE = 100;

const KINDS: Record<Fact["kind"], string> = {
  commitment: "Promise",
  preference: "Preference",
  authority: "Authority",
  effect: "Act",
};

const DISPOSITIONS: Record<Fact["disposition"], [string, Tone]> = {
  inherited: ["Inherited", "neutral"],
  transformed: ["Changed", "info"],
  assigned: ["Assigned", "accent"],
  suspended: ["Undecided", "warn"],
  rejected: ["Not passed on", "neutral"],
};

/** Facts name things by id. The manifests on both sides of the operation have their words. */
function titlesIn(manifests: Manifest[]): Map<string, string> {
  const titles = new Map<string, string>();
  for (const { name, principal, authority, commitments, effects } of manifests) {
    for (const { id, terms, creditor } of commitments) titles.set(`commitment ${id}`, `${terms}, to ${creditor}`);
    for (const { key, action, target } of effects) titles.set(`effect ${key}`, `${action}: ${target}`);
    for (const ref of [principal, authority.grantId])
      if (!titles.has(`authority ${ref}`)) titles.set(`authority ${ref}`, `The grant of ${name}`);
  }
  return titles;
}

/** What an operation made of each thing that its parents had open. */
export function Fates({
  origin,
  manifests,
  rowClass,
}: {
  origin: Origin;
  manifests: Manifest[];
  rowClass: string;
}): ReactNode {
  const { facts, operation } = origin;
  const [shown, setShown] = useState(PAGE);
  const titles = titlesIn(manifests);
  const titleOf = ({ kind, ref, scope }: Fact): string =>
    titles.get(`${kind} ${ref}`) ?? (kind === "authority" ? "A grant" : withScope(ref, scope));

  return (
    <ul aria-label="What became of each thing" className="divide-y">
      {facts.slice(0, shown).map((fact, index) => {
        const isDropped = operation === "merge" && fact.kind === "commitment" && fact.disposition === "rejected";
        const [label, tone] = isDropped ? (["Dropped", "warn"] as const) : DISPOSITIONS[fact.disposition];
        return (
          <li key={index} className={`flex items-start gap-3 ${rowClass}`}>
            <p className="min-w-0 flex-1 font-medium wrap-anywhere">
              {titleOf(fact)}
              <span className="block text-xs font-normal text-muted">
                {KINDS[fact.kind]}. {fact.because}
              </span>
            </p>
            <Badge tone={tone}>{label}</Badge>
          </li>
        );
      })}
      {facts.length > shown && (
        <li className={rowClass}>
          <Button size="sm" onClick={() => setShown(shown + PAGE)}>
            Show more of the {facts.length.toLocaleString("en-GB")}
          </Button>
        </li>
      )}
    </ul>
  );
}
