import type { Manifest } from "@/lib/contract/schema/manifest";

/** A backup's manifest lists its branch's ledgers, for when it is restored. Until then the live replicas owe them. */
export const isAtRest = ({ id, replicas }: Manifest): boolean => !replicas.includes(id);
