import { HistoryReader } from "../../history-reader";
import { inputsOf } from "../../testing/read";
import { claudeCode } from "../format";

/** The sessions of `files`, with the fields that are not sent as they are. */
export async function sessionsIn(files) {
  const reader = new HistoryReader([claudeCode]);
  for (const input of inputsOf(files)) await reader.read(input);
  return reader.sessions().flatMap(({ sessions }) => sessions);
}
