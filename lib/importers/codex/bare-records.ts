// The first versions wrote a header and then the model's items as they are, with no envelope and no times. Before
// that, a rollout was one object that held both.
import { type Fields, fieldsOf, isFields, listOf } from "../fields";
import { textIn } from "../texts";

const ITEM_TYPE = /^(?:message|reasoning|\w{1,40}_call(?:_output)?)$/;
const WORKING_DIRECTORY = /^<environment_context>[^]{0,200}?(?:<cwd>|Current working directory: )([^<\n]+)/;

function isHeader({ id, timestamp, type }: Fields): boolean {
  return typeof id === "string" && typeof timestamp === "string" && type === undefined;
}

export function isBare(record: unknown): boolean {
  const { record_type: kind, session, items } = fieldsOf(record);
  const header = fieldsOf(Array.isArray(items) ? session : record);
  return kind === "state" || (isHeader(header) && "instructions" in header);
}

/** A record as later versions would have written it. */
export function enveloped(record: Fields): Fields[] {
  const { record_type: kind, session, items, type, role, content, timestamp } = record;
  if (kind === "state") return [];
  if (isFields(session) && isHeader(session))
    return [session, ...listOf(items).filter((item) => !fieldsOf(item).session)].map(fieldsOf).flatMap(enveloped);
  if (isHeader(record)) return [{ type: "session_meta", payload: record }];
  if (typeof type !== "string" || !ITEM_TYPE.test(type)) return [record];
  if (role !== "user") return [{ type: "response_item", payload: record, timestamp }];
  const message = textIn(content);
  return [
    // With no times, a turn's prompt is all that tells it from the others, and from a repeat of itself.
    {
      type: "turn_context",
      payload: { turn_id: `prompt ${message}`, cwd: WORKING_DIRECTORY.exec(message)?.[1] },
      timestamp,
    },
    { type: "event_msg", payload: { type: "user_message", message }, timestamp },
  ];
}
