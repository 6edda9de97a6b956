import type { Link } from "@/lib/contract/schema/links";

const WORDS = {
  child: { fork: "Forked from", delegate: "Delegated by", handoff: "Handed off from" },
  parent: { fork: "Forked into", delegate: "Delegated to", handoff: "Handed off to" },
} as const;

/** What goes before the other lineage's name. */
export const linkInWords = ({ side, type }: Pick<Link, "side" | "type">): string => WORDS[side][type];
