import { fieldsOf, textOf } from "../fields";
import type { Notes } from "../format";
import { tryParse } from "../reading/try-parse";
import { readGitWhole } from "./run-git";
import { transcriptIdIn } from "./trailers";

const REFS = ["refs/entire/", "refs/heads/entire/checkpoints/", "refs/remotes/*/entire/checkpoints/**"];
/** A ref that holds many checkpoints, each in a folder. Any other is named after the one that it holds. */
const COLLECTION = /\/checkpoints\/v[\d.]+(?:\/main)?$/;
const METADATA = /^\d+ blob (\w+) +(\w+)\t(\w\w)\/(\w+)\/(?:\d+\/)?metadata\.json$/;
const LARGEST_METADATA = 1024 * 1024;

type Metadata = { checkpoint: string; blob: string; size: number };
type Ref = { tip: string; name: string };

/** The sessions of each of these checkpoints, from the branch or the refs in which Entire keeps them. */
export async function sessionsOfCheckpoints(
  folder: string,
  wanted: Set<string>,
  notes: Notes,
): Promise<Map<string, string[]>> {
  const listed = String(await readGitWhole(folder, ["for-each-ref", "--format=%(objectname) %(refname)", ...REFS]));
  const refs = listed.split("\n").map((line): Ref => {
    const [tip = "", name = ""] = line.split(" ");
    return { tip, name };
  });
  const found = [...(await inCollections(folder, refs, wanted)), ...(await inOwnRefs(folder, refs, wanted))];
  const files = found.filter(({ checkpoint, size }) => {
    if (size <= LARGEST_METADATA) return true;
    notes.warn({ file: folder, line: null, message: `Checkpoint ${checkpoint} is too large, or not in this clone.` });
    return false;
  });

  const sessions = new Map<string, string[]>();
  const output = await readGitWhole(folder, ["cat-file", "--batch"], files.map(({ blob }) => `${blob}\n`).join(""));
  let offset = 0;
  for (const { checkpoint } of files) {
    // Each answer is "<id> blob <size>" on a line, then the content and a line break; or "<id> missing".
    const start = output.indexOf("\n", offset) + 1;
    const size = Number(output.toString("utf8", offset, start).split(" ")[2] ?? -1);
    offset = start + size + 1;
    const { session_id: session } = fieldsOf(tryParse(output.toString("utf8", start, offset)));
    const transcriptId = transcriptIdIn(textOf(session) ?? "");
    if (transcriptId) sessions.set(checkpoint, [...(sessions.get(checkpoint) ?? []), transcriptId]);
  }
  return sessions;
}

async function inCollections(folder: string, refs: Ref[], wanted: Set<string>): Promise<Metadata[]> {
  const files: Metadata[] = [];
  for (const tip of new Set(refs.flatMap(({ tip, name }) => (COLLECTION.test(name) ? tip : [])))) {
    const tree = String(await readGitWhole(folder, ["ls-tree", "-r", "-l", "-z", "--full-tree", tip]));
    for (const entry of tree.split("\0")) {
      const [, blob, size, shard = "", rest = ""] = METADATA.exec(entry) ?? [];
      const checkpoint = [shard + rest, rest].find((id) => wanted.has(id));
      if (blob && checkpoint) files.push({ checkpoint, blob, size: Number(size) });
    }
  }
  return files;
}

/** A checkpoint's sessions are numbered from 0. Each round asks all refs at once, since there may be thousands. */
async function inOwnRefs(folder: string, refs: Ref[], wanted: Set<string>): Promise<Metadata[]> {
  const files: Metadata[] = [];
  let open = refs
    .map(({ tip, name }) => ({ tip, checkpoint: name.slice(name.lastIndexOf("/") + 1) }))
    .filter(({ checkpoint }) => wanted.has(checkpoint));
  for (let number = 0; open.length > 0; number++) {
    const paths = open.map(({ tip }) => `${tip}:${number}/metadata.json\n`).join("");
    const answers = String(await readGitWhole(folder, ["cat-file", "--batch-check"], paths)).split("\n");
    open = open.filter(({ checkpoint }, index) => {
      const [blob = "", type, size] = answers[index]?.split(" ") ?? [];
      return type === "blob" && files.push({ checkpoint, blob, size: Number(size) });
    });
  }
  return files;
}
