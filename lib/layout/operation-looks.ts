import type { Operation } from "../contract/schema/operations";

export type Tip = "arrow" | "dot" | "diamond" | "square" | "bar" | "join";
export type EdgeStyle = { width: number; dash?: string; tip: Tip; meaning: string };

type Look = {
  /** What several of its children are called. */
  children: string;
  /** Comes before the names of a child's parents. */
  origin: string;
  /** Each differs in more than its colour, which is its branch's. */
  edge: EdgeStyle;
};

/** How each operation is named and drawn, on every screen and in every export. */
export const LOOKS: Record<Operation, Look> = {
  activate: { children: "activations", origin: "Activated", edge: { width: 1.5, tip: "arrow", meaning: "Activation" } },
  handoff: {
    children: "handoffs",
    origin: "Handoff from",
    edge: { width: 1.5, tip: "arrow", meaning: "Handoff to a new session" },
  },
  fork: {
    children: "branches",
    origin: "Fork of",
    edge: { width: 2.25, tip: "dot", meaning: "Fork into new branches" },
  },
  merge: {
    children: "merges",
    origin: "Merge of",
    edge: { width: 2.25, tip: "diamond", meaning: "Merge of branches" },
  },
  delegate: {
    children: "delegates",
    origin: "Delegate of",
    edge: { width: 1.75, dash: "0.1 4.5", tip: "arrow", meaning: "Delegation to a subagent" },
  },
  copy: {
    children: "copies",
    origin: "Copy of",
    edge: { width: 1.5, dash: "8 4 0.1 4", tip: "square", meaning: "Copy: a backup or replica" },
  },
  reset: { children: "resets", origin: "Reset of", edge: { width: 1.5, tip: "bar", meaning: "Reset" } },
};
