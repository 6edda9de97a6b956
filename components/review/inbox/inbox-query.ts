import { type inferParserType, parseAsBoolean, parseAsString, parseAsStringLiteral } from "nuqs";
import { REVIEW_KINDS, REVIEW_STATUSES } from "@/lib/contract/schema/reviews";

export const INBOX_FILTER = {
  kind: parseAsStringLiteral(REVIEW_KINDS),
  finding: parseAsString,
  lineage: parseAsString,
  fleet: parseAsString,
  group: parseAsString,
  quiet: parseAsBoolean,
  assignee: parseAsStringLiteral(["me", "nobody"]),
};

export const INBOX_QUERY = { status: parseAsStringLiteral(REVIEW_STATUSES).withDefault("open"), ...INBOX_FILTER };

export type InboxFilter = inferParserType<typeof INBOX_FILTER>;
export type InboxQuery = inferParserType<typeof INBOX_QUERY>;
