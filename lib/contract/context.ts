import type { Caller } from "./caller";
import { digest } from "./digest";

/** All that a decision takes from the outside world. */
export type Context = {
  caller: Caller;
  now: string;
  /** A random text from which new ids are derived, so that deciding again gives the same ones. */
  nonce: string;
};

/** A UUID that is the same for the same nonce and purpose. */
export function newId({ nonce }: Pick<Context, "nonce">, ...purpose: (string | number)[]): string {
  return digest([nonce, purpose]).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}
