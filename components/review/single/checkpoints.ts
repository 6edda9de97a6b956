import type { Incarnation } from "@/lib/contract/schema/manifest";

/** The parent, its ancestors and their backups, as far as `newestFirst` reaches. They are only offers: the compiler judges. */
export function checkpointsOf(parent: Incarnation, newestFirst: Incarnation[]): Incarnation[] {
  const ancestry = new Set([parent.id, ...parent.parents]);
  for (const { id, parents } of newestFirst) {
    if (ancestry.has(id)) parents.forEach((earlier) => ancestry.add(earlier));
  }
  const isBackup = ({ status, parents }: Incarnation): boolean =>
    status === "passive" && parents.some((id) => ancestry.has(id));
  return [
    parent,
    ...newestFirst.filter((other) => other.id !== parent.id && (ancestry.has(other.id) || isBackup(other))),
  ];
}
