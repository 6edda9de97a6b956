import { unique } from "@/lib/contract/lists";
import { mermaidText, mermaidTitle } from "@/lib/exporters/mermaid-text";
import { FAILURES, type FailureKind } from "./schema";

export const STEMMA = "Stemma";
export const COUNTER = "Payment counter";
export const OPERATOR = "Operator";
export const REVIEWER = "Reviewer";

const ARROWS = { request: "->>", answer: "-->>", refusal: "--x" };

/** Six lanes must fit a page. */
const COMPACT = `---
config:
  sequence: { mirrorActors: false, width: 90, height: 36, actorMargin: 20, diagramMarginX: 10 }
---`;

type Step = { kind: keyof typeof ARROWS | "note"; from: string; to: string; text: string };

export class DrillFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    detail: string,
  ) {
    super(`${FAILURES[kind]}: ${detail}`);
  }
}

/** What happened in one drill, and what was seen to hold. */
export class Trace {
  readonly checks: string[] = [];
  private readonly steps: Step[] = [];

  request(from: string, to: string, text: string): void {
    this.steps.push({ kind: "request", from, to, text });
  }

  answer(from: string, to: string, text: string): void {
    this.steps.push({ kind: "answer", from, to, text });
  }

  refusal(to: string, code: string): void {
    this.steps.push({ kind: "refusal", from: STEMMA, to, text: code });
  }

  note(from: string, to: string, text: string): void {
    this.steps.push({ kind: "note", from, to, text });
  }

  /** A note from the first lane to the outside world, which leaves room for a sentence. */
  conclude(text: string): void {
    this.note(this.steps[0]?.from ?? STEMMA, COUNTER, text);
  }

  /** `claim` is about what Stemma lets happen. */
  checkGate(holds: boolean, claim: string): void {
    this.check("gate-bypassed", holds, claim);
  }

  /** `claim` is about what a manifest shows. */
  checkFact(holds: boolean, claim: string): void {
    this.check("manifest-lacked-fact", holds, claim);
  }

  /** A Mermaid sequence diagram: the agents, Stemma, the outside world and the people. */
  diagram(title: string): string {
    const seen = unique(this.steps.flatMap(({ from, to }) => [from, to]));
    const fixed = [STEMMA, COUNTER, OPERATOR, REVIEWER];
    const lanes = [...seen.filter((lane) => !fixed.includes(lane)), ...fixed.filter((lane) => seen.includes(lane))];
    const id = (lane: string): string => `p${lanes.indexOf(lane)}`;
    const lines = this.steps.map(({ kind, from, to, text }) => {
      const who = kind === "note" ? `Note over ${id(from)},${id(to)}` : `${id(from)}${ARROWS[kind]}${id(to)}`;
      return `${who}: ${mermaidText(text)}`;
    });
    const participants = lanes.map((lane) => `participant ${id(lane)} as ${mermaidText(lane)}`);
    return [`${COMPACT}\nsequenceDiagram`, mermaidTitle(title), ...participants, ...lines].join("\n  ");
  }

  private check(kind: FailureKind, holds: boolean, claim: string): void {
    if (!holds) throw new DrillFailure(kind, `the check "${claim}" did not hold.`);
    this.checks.push(claim);
  }
}
