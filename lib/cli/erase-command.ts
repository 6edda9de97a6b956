import { ownerOfLog } from "../client/log-owner";
import type { ErasureScope } from "../contract/schema/audit";
import { clipped, counted, listed } from "../contract/words";
import { printable } from "./assurance/terminal";
import { serverTransport } from "./server-transport";

type Options = { all?: boolean; text?: string[]; creditor?: string; dryRun?: boolean; reason?: string };

async function preview(logId: string, body: ErasureScope): Promise<void> {
  const { root, params } = ownerOfLog(logId);
  const say = (line: string): void => console.log(printable(line));
  for (let skip = 0; ;) {
    const { fields, counts, repeats } = await serverTransport().call(`POST /${root}/{id}/erasures/preview`, {
      params,
      query: { skip },
      body,
    });
    for (const { lineageId, seq, field, before, after } of fields)
      say(`${lineageId} #${seq} ${field}: ${clipped(before, 200)} -> ${clipped(after, 200)}`);
    skip += fields.length;
    if (skip < counts.fields) continue;

    say(`${counted(counts.fields, "field")} of ${counted(counts.events, "event")} would change.`);
    for (const { text, events, others } of repeats.filter(({ text }) => !body.texts?.includes(text)))
      say(
        `'${text}' would stay in ${counted(events, "event")}${others.length > 0 ? `, some about ${listed(others)}` : ""}.`,
      );
    return;
  }
}

export async function eraseCommand(logId: string, seqs: string[], options: Options): Promise<void> {
  const { all, text: texts, creditor, dryRun, reason } = options;
  if (all ? seqs.length > 0 : seqs.length === 0 && !texts && !creditor)
    throw new Error("Give either the events' numbers or --all, or else --text or --creditor.");
  const scope: ErasureScope = { events: all ? "all" : seqs.length > 0 ? seqs.map(Number) : undefined, texts, creditor };
  if (dryRun) return preview(logId, scope);
  if (!reason) throw new Error("Give a --reason, which is kept, or try it with --dry-run.");

  const { root, params } = ownerOfLog(logId);
  const { erased, refusals, alsoIn } = await serverTransport().call(`POST /${root}/{id}/erasures`, {
    params,
    body: { ...scope, reason },
  });
  console.log(
    `Erased text from ${counted(erased, "event")}${refusals > 0 ? ` and ${counted(refusals, "refusal")}` : ""}.`,
  );
  if (alsoIn.length > 0)
    console.log(
      `Some of it is also in ${listed(alsoIn.map(String), 50)}. --text takes out just that, and --dry-run shows what would go.`,
    );
}
