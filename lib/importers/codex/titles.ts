import type { Thread } from "./threads";

/** `all` has every name that the thread has had, since a child may have taken any of them. */
export type Titles = { own: string | undefined; all: ReadonlySet<string> };

/** A child starts with its parent's name, in the index or in the records that it replays. That is not its own. */
export function titlesOf(thread: Thread, indexed: string[], ofParent: Iterable<string>): Titles {
  const { header, rollouts, inherited } = thread;
  const taken = new Set(ofParent);
  const given: string[] = [];
  for (const [index, { titles }] of rollouts.entries()) {
    for (const { text, threadId, after } of titles) {
      const isReplayed = index === 0 && !header.base && inherited > 0 && after <= inherited;
      if (threadId ? threadId === header.threadId : !isReplayed) given.push(text);
      else taken.add(text);
    }
  }
  const all = [...given, ...indexed];
  return { own: all.findLast((text) => !taken.has(text)), all: new Set(all) };
}
