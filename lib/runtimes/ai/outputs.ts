// A tool may yield preliminary results. The last that it yields is its result.
import { PassThrough } from "node:stream";
import { sameJson } from "../../contract/digest";

export function isStream(output: unknown): output is AsyncIterable<unknown> {
  return typeof output === "object" && output !== null && Symbol.asyncIterator in output;
}

/** The SDK must be given a stream at once, before the gate has said whether the tool may be called. */
export function isGenerator(execute: unknown): boolean {
  return Object.prototype.toString.call(execute) === "[object AsyncGeneratorFunction]";
}

type Show = (output: unknown) => void;

export async function resultOf(output: unknown, signal: AbortSignal, show?: Show): Promise<unknown> {
  if (!isStream(output)) return output;
  let last: unknown;
  for await (last of output) show?.(last);
  // A stream that is aborted may just end, and what it yielded last is then no receipt.
  signal.throwIfAborted();
  return last;
}

/** Yields what `work` shows as it goes, and then its result, unless that was the last thing shown. */
export async function* relay(work: (show: Show) => Promise<unknown>): AsyncGenerator<unknown> {
  const shown = new PassThrough({ objectMode: true });
  const outcome = Promise.allSettled([work((output) => shown.write({ output })).finally(() => shown.end())]);
  let last: { output: unknown } | undefined;
  for await (last of shown) yield last?.output;
  const [ended] = await outcome;
  if (ended.status === "rejected") throw ended.reason;
  if (!last || (last.output !== ended.value && !sameJson(last.output, ended.value))) yield ended.value;
}
