import type { Commitment, Effect } from "@/lib/contract/schema/manifest";
import type { Plan, Side } from "@/lib/contract/schema/plan";

/** Something that a plan rests on. `version` moves when it does, whatever the form's answers are. */
type Item = { key: string; label: string; version: string };

/** What a person had before them when they answered. */
export type Seen = { basis: string; items: Item[] };

export type Change = { key: string; label: string; kind: "new" | "changed" | "gone" };

export const commitmentKey = (id: string): string => `commitment:${id}`;
export const effectKey = (key: string): string => `effect:${key}`;

function commitmentItem({ id, terms, cause }: Commitment, lineageId?: string): Item {
  return {
    key: commitmentKey(lineageId ? `${lineageId}/${id}` : id),
    label: terms.slice(0, 120),
    version: String(cause.seq),
  };
}

function effectItem({ key, action, target, attempt }: Effect): Item {
  return { key: effectKey(key), label: `${action} on ${target.slice(0, 120)}`, version: String(attempt) };
}

function sideVersion({ commitment, preference, authority }: Side): unknown {
  return commitment?.cause.seq ?? preference?.cause.seq ?? [authority?.status, authority?.scopes];
}

export function seenIn(plan: Plan): Seen {
  const items = new Map<string, Item>();
  const add = (item: Item): unknown => items.set(item.key, item);

  // A child shows a commitment as the operation leaves it, so only its presence counts. The parents' own view follows.
  for (const child of plan.children) {
    for (const commitment of child.commitments) add({ ...commitmentItem(commitment), version: "" });
    for (const effect of child.effects) if (effect.status === "unconfirmed") add(effectItem(effect));
  }
  for (const { commitment } of plan.duties) add(commitmentItem(commitment));
  for (const { id, code, ref, sides } of [...plan.findings, ...plan.settled]) {
    for (const { commitment, effect, lineageId } of sides) {
      if (commitment) add(commitmentItem(commitment, lineageId));
      if (effect) add(effectItem(effect));
    }
    const version = JSON.stringify(sides.map(sideVersion));
    if (code === "preference-conflict") add({ key: id, label: `The preference ${ref}`, version });
    if (code === "commitment-conflict") add({ key: id, label: `The clash on ${ref}`, version });
    if (code === "authority-undecided") add({ key: id, label: "The parents' authority", version });
  }
  add({ key: "scopes", label: "The scopes on offer", version: plan.availableScopes.join() });
  add({ key: "policy", label: "The policy", version: String(plan.policyVersion) });
  return { basis: plan.basis, items: [...items.values()] };
}

export function changesSince(seen: Seen, plan: Plan): Change[] {
  const before = new Map(seen.items.map((item) => [item.key, item]));
  const changes: Change[] = [];
  for (const { key, label, version } of seenIn(plan).items) {
    const earlier = before.get(key);
    before.delete(key);
    if (earlier?.version !== version) changes.push({ key, label, kind: earlier ? "changed" : "new" });
  }
  return [...changes, ...[...before.values()].map(({ key, label }): Change => ({ key, label, kind: "gone" }))];
}
