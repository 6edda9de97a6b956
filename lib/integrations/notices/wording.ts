import type { NoticeMessage } from "@/lib/api/schemas/connect";
import { showAmount } from "@/lib/contract/amounts";
import { refusalName } from "@/lib/contract/refusal-names";
import { clipped, listed } from "@/lib/contract/words";

/** A notice for a person. All of it but the address is plain text, and may hold whatever an agent wrote. */
export type Wording = { heading: string; lines: string[]; url: string };

function wordsOf({ type, data }: NoticeMessage): [heading: string, ...lines: (string | false | null)[]] {
  if (type === "commitment.overdue") return [`Overdue promise to ${data.creditor}`, data.terms, `Due at ${data.dueAt}`];
  if (type === "effect.refused")
    return [
      `Stopped: ${data.action} on ${data.target}`,
      data.amount && showAmount(data.amount),
      data.for && `For ${data.for}`,
      refusalName(data.code),
    ];

  const { title, stakes, alert, decision, status, assignee, dueAt } = data;
  const lead = { "review.opened": "Review", "review.overdue": "Overdue review", "review.decided": `Review ${status}` }[
    type
  ];
  return [
    `${lead}: ${title}`,
    stakes.amount && showAmount(stakes.amount),
    stakes.creditors.length > 0 && `For ${listed(stakes.creditors)}`,
    ...stakes.points,
    alert && alert.message,
    decision ? `${decision.by.name}: ${decision.reason}` : dueAt && `Due at ${dueAt}`,
    !decision && assignee && `Assigned to ${assignee.name}`,
  ];
}

const oneLine = (text: string, length: number): string => clipped(text.replace(/\s+/g, " "), length);

export function wordingOf(message: NoticeMessage): Wording {
  const [heading, ...lines] = wordsOf(message);
  const given = [...lines, `In ${message.data.lineageName}`].filter((line) => typeof line === "string");
  return { heading: oneLine(heading, 150), lines: given.map((line) => oneLine(line, 300)), url: message.data.url };
}
