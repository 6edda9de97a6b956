import { first, unique } from "../lists";
import type { Commitment } from "../schema/manifest";
import type { Finding, Side } from "../schema/plan";
import type { Amount } from "../schema/primitives";
import type { Stakes } from "../schema/reviews";
import type { Facts } from "../state/facts";
import type { ReviewRow } from "../state/rows";
import { clipped, counted, listed, showValue } from "../words";
import { changeInWords } from "./policy-change";

// What a review is about, in few enough words for a row of the inbox.

const LISTED = 3;
const LENGTH = 120;

const termsOf = ({ terms }: Pick<Commitment, "terms">): string => `“${clipped(terms, LENGTH)}”`;

function against(sides: Side[], stance: (side: Side) => string): string {
  const named = sides.slice(0, LISTED).map((side) => `${stance(side)} (${clipped(side.name, LENGTH)})`);
  return [...named, ...(sides.length > LISTED ? [`${sides.length - LISTED} more`] : [])].join(" against ");
}

function pointOf({ code, ref, sides }: Finding): string[] {
  const [{ commitment, effect } = {}]: Partial<Side>[] = sides;
  if (code === "commitment-conflict") return [against(sides, (side) => termsOf(side.commitment ?? { terms: "" }))];
  if (code === "preference-conflict") {
    const valuesOf = ({ preference }: Side): string => clipped(listed(preference?.values.map(showValue) ?? []), LENGTH);
    return [`${clipped(ref ?? "", LENGTH)}: ${against(sides, valuesOf)}`];
  }
  if (effect) return [`${effect.action} on ${clipped(effect.target, LENGTH)} is in doubt`];
  return commitment ? [termsOf(commitment)] : [];
}

function stakes(points: string[], creditors: (string | null | undefined)[], amount: Amount | null = null): Stakes {
  return {
    amount,
    creditors: unique(creditors.filter((creditor) => typeof creditor === "string")).slice(0, LISTED),
    points: points.slice(0, LISTED),
    omitted: Math.max(0, points.length - LISTED),
  };
}

/** It is the same for every reader, so of a clash it has only this lineage's side. */
export function stakesOf(
  facts: Facts,
  { act, clash, rule, commitments }: ReviewRow,
  findings: readonly Finding[],
): Stakes {
  if (rule) return stakes(changeInWords(rule.change), []);
  if (act) {
    const promise = act.discharges === null ? null : facts.need("commitment", act.discharges);
    const point = act.summary ? clipped(act.summary, 2 * LENGTH) : promise && `Keeps ${termsOf(promise)}`;
    return stakes(point ? [point] : [], [act.for, promise?.creditor], act.amount);
  }
  if (clash) {
    const contested = facts.need("commitment", first(commitments));
    return stakes(
      [`${termsOf(contested)} against ${counted(clash.rivals.length, "earlier promise")}`],
      [contested.creditor],
    );
  }
  const creditors = findings.flatMap(({ sides }) => sides.map(({ commitment }) => commitment?.creditor));
  return stakes(findings.flatMap(pointOf), creditors);
}
