import { splitLines, type Splitter } from "./lines";
import { CUT_OFF, type RecordSink, TOO_LONG } from "./record-sink";
import { tryParse } from "./try-parse";
import { ValueScanner } from "./value-scanner";

/** Each flaw may cost a scan of the rest of its line. */
const FLAWS_PER_LINE = 10;

/** One record on each line. */
export function lineRecords(sink: RecordSink): Splitter {
  return splitLines((text, line, isLast) => {
    if (text === null) return sink.problem(line, TOO_LONG);
    const value = tryParse(text);
    if (value !== undefined) return sink.record(value, line);
    const { records, flaws } = salvage(text);
    for (const record of records) sink.record(record, line);
    if (flaws === 0) return;
    if (records.length > 0) sink.problem(line, "Part of the line is not valid JSON, and was skipped.");
    else sink.problem(line, isLast ? CUT_OFF : "The line is not valid JSON, and was skipped.");
  });
}

/** The whole records on a line that is not one JSON value: glued together, padded with NULs, or after a cut-off one. */
function salvage(text: string): { records: unknown[]; flaws: number } {
  const content = /[^\s\0,]/g;
  // After a key, a bracket or another object, a brace is more likely a part of the broken record than a new one.
  const recordStart = /(?<!(?:":|\[|\},)\s?)\{(?="[^,:}\]])/g;
  const records: unknown[] = [];
  let flaws = 0;
  for (let next = content; flaws < FLAWS_PER_LINE && next.test(text);) {
    const start = next.lastIndex - 1;
    const end = text[start] === "{" ? new ValueScanner().scan(text, start) : -1;
    const value = end === -1 ? undefined : tryParse(text.slice(start, end));
    if (value === undefined) flaws++;
    else records.push(value);
    next = value === undefined ? recordStart : content;
    next.lastIndex = value === undefined ? start + 1 : end;
  }
  return { records, flaws };
}
