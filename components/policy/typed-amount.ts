import { plainDecimal } from "@/lib/contract/amounts";
import { decimal } from "@/lib/contract/schema/primitives";

type Reading = { ok: true; value: string } | { ok: false; message: string };

const NOT_A_NUMBER = "Type a number that is not negative, such as 500 or 19.99, without its unit.";

/** Reads an amount as people type one: `1.000,50`, `1,000.50` and `1 000,50` are the same. */
export function readTypedAmount(typed: string): Reading {
  const text = typed.trim();
  const [, thousands, units] = /^([1-9]\d{0,2})[.,](\d{3})$/.exec(text) ?? [];
  if (thousands) {
    const fraction = `${thousands}.${units}`;
    return {
      ok: false,
      message: `That can be read in two ways. Type ${thousands}${units}, or ${units?.endsWith("0") ? plainDecimal(fraction) : `${fraction}0`}.`,
    };
  }
  const { whole, mark, fraction, gap } =
    /^(?<whole>\d+|[1-9]\d{0,2}(?<gap>[.,\s'’])\d{3}(?:\k<gap>\d{3})*)(?:(?<mark>[.,])(?<fraction>\d+))?$/.exec(text)
      ?.groups ?? {};
  if (!whole || (mark && mark === gap)) return { ok: false, message: NOT_A_NUMBER };
  const value = whole.replace(/\D/g, "") + (fraction ? `.${fraction}` : "");
  return decimal.safeParse(value).success ? { ok: true, value } : { ok: false, message: "That has too many digits." };
}
