import { compare } from "../weave";

/** An item's key is the same in every copy of it. */
type Transcript = { id: string; at: string | undefined; items: { key: string }[] };

export type CopiedStart<T> = {
  transcript: T;
  /** How many of its first items an older transcript has too. */
  inherited: number;
  /** The transcript in which the last of those happened, and that item's key. */
  from?: { id: string; key: string };
};

/** For a tool whose forks begin as a copy. It gives the transcripts oldest first, so an original before its copies. */
export function copiedStarts<T extends Transcript>(transcripts: Iterable<T>): CopiedStart<T>[] {
  const owners = new Map<string, string>();
  return [...transcripts]
    .sort((a, b) => compare(a.at, b.at) || compare(a.id, b.id))
    .map((transcript) => {
      let from: CopiedStart<T>["from"];
      let inherited = 0;
      for (const { key } of transcript.items) {
        const id = owners.get(key);
        if (id === undefined) break;
        from = { id, key };
        inherited++;
      }
      for (const { key } of transcript.items) if (!owners.has(key)) owners.set(key, transcript.id);
      return { transcript, inherited, from };
    });
}
