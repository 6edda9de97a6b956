import { fieldsOf, textOf } from "../fields";
import type { Notes } from "../format";
import { tryParse } from "../reading/try-parse";
import { readGitWhole } from "./run-git";
import { transcriptIdIn } from "./trailers";

const BRANCH = "entire/checkpoints/v1";
const METADATA = /^\d+ blob (\w+) +(\w+)\t(\w\w)\/(\w+)\/(?:\d+\/)?metadata\.json$/;
const LARGEST_METADATA = 1024 * 1024;

/** The sessions of each of these checkpoints, from the branch on which Entire keeps them. */
export async function sessionsOfCheckpoints(
  folder: string,
  wanted: Set<string>,
  notes: Notes,
): Promise<Map<string, string[]>> {
  const text = async (...args: string[]): Promise<string> => String(await readGitWhole(folder, args));
  const tips = await text("for-each-ref", "--format=%(objectname)", `refs/heads/${BRANCH}`, `refs/remotes/*/${BRANCH}`);
  const files: { checkpoint: string; blob: string }[] = [];
  for (const tip of new Set(tips.split("\n").filter(Boolean))) {
    for (const entry of (await text("ls-tree", "-r", "-l", "-z", "--full-tree", tip)).split("\0")) {
      const [, blob, size, head = "", tail = ""] = METADATA.exec(entry) ?? [];
      const checkpoint = head + tail;
      if (!blob || !wanted.has(checkpoint)) continue;
      if (Number(size) <= LARGEST_METADATA) files.push({ checkpoint, blob });
      else
        notes.warn({
          file: folder,
          line: null,
          message: `Checkpoint ${checkpoint} is too large, or not in this clone.`,
        });
    }
  }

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
