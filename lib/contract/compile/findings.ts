import { digest } from "../digest";
import type { Ruling } from "../events/operation-event";
import { showEffect } from "../manifest";
import type { Refusal } from "../refusal";
import type { Finding, FindingCode, Side } from "../schema/plan";
import type { EffectRow, IncarnationRow } from "../state/rows";

/** Depends only on what the finding is about, so that it survives a recompile. */
export function findingId(code: string, ...about: string[]): string {
  return `${code}:${digest(about).slice(0, 16)}`;
}

export function finding(code: FindingCode, ref: string, message: string, sides: Side[], about = [ref]): Finding {
  return { id: findingId(code, ...about), code, ref, message, sides };
}

export function sideOf({ id, principal, name, role }: IncarnationRow): Side {
  return { principal, incarnationId: id, name, role };
}

export function unconfirmedFinding(incarnation: IncarnationRow, effect: EffectRow): Finding {
  const message = `Nobody knows whether ${effect.action} on ${effect.target} happened. Record its receipt or a check.`;
  return finding("effect-unconfirmed", effect.key, message, [{ ...sideOf(incarnation), effect: showEffect(effect) }]);
}

export function refusalAsFinding({ code, message }: Refusal): Finding {
  return { id: findingId(code, message), code, ref: null, message, sides: [] };
}

export function unconfirmedRulings(effects: readonly EffectRow[], because: string): Ruling[] {
  return effects.map(({ key }) => ({ kind: "effect", key, disposition: "suspended", because }));
}
