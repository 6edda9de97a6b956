import { IMPORT_LIMITS } from "./limits";
import { countLines, tryParse, ValueScanner } from "./value-scanner";

export type RecordSink = {
  record(value: unknown, line: number): void;
  problem(line: number, message: string): void;
};

export type Splitter = { write(text: string): void; end(): void };

const TOO_LONG = "The record is longer than 64 MiB, and was skipped.";
const CUT_OFF = "The file ends in the middle of a record, which was skipped.";
const BAD_RECORD = "The record is not valid JSON, and was skipped.";
const NOT_JSON = "The line is not valid JSON, and was skipped.";

/** Text that is gathered piece by piece, and let go once it passes the limit. */
class Pending {
  private text = "";
  private tooLong = false;

  add(piece: string): void {
    this.tooLong ||= this.text.length + piece.length > IMPORT_LIMITS.lineLength;
    this.text = this.tooLong ? "" : this.text + piece;
  }

  /** Null if it was too long. */
  take(last: string): string | null {
    this.add(last);
    const whole = this.tooLong ? null : this.text;
    this.text = "";
    this.tooLong = false;
    return whole;
  }
}

/** One record on each line. Only LF ends a line: U+2028 occurs raw inside strings. */
export function splitLines(sink: RecordSink): Splitter {
  const pending = new Pending();
  let line = 0;

  function finishLine(last: string, complaint: string): void {
    const text = pending.take(last);
    line++;
    if (text === null) return sink.problem(line, TOO_LONG);
    if (text.length <= 1 && !text.trim()) return;
    const value = tryParse(text);
    if (value !== undefined) return sink.record(value, line);
    const { records, complete } = salvage(text);
    for (const record of records) sink.record(record, line);
    if (!complete)
      sink.problem(line, records.length ? "Part of the line is not valid JSON, and was skipped." : complaint);
  }

  return {
    write(text) {
      let start = 0;
      for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", start)) {
        finishLine(text.slice(start, end), NOT_JSON);
        start = end + 1;
      }
      pending.add(text.slice(start));
    },
    end: () => finishLine("", CUT_OFF),
  };
}

/** The whole records on a line that is not one JSON value: glued together, padded with NULs, or after a cut-off one. */
function salvage(text: string): { records: unknown[]; complete: boolean } {
  const records: unknown[] = [];
  const content = /[^\s\0,]/g;
  while (content.test(text)) {
    const start = content.lastIndex - 1;
    const end = text[start] === "{" ? new ValueScanner().scan(text, start) : -1;
    const value = end === -1 ? undefined : tryParse(text.slice(start, end));
    if (value === undefined)
      return { records: records.concat(lastRecord(text.slice(start).trimEnd())), complete: false };
    records.push(value);
    content.lastIndex = end;
  }
  return { records, complete: true };
}

/** A writer that died in mid-record leaves the next writer's record on the same line. It is found from the end. */
function lastRecord(text: string): unknown[] {
  if (!text.endsWith("}")) return [];
  let depth = 0;
  let inString = false;
  for (let index = text.length - 1; index > 0; index--) {
    const char = text[index];
    if (char === '"' && !isEscaped(text, index)) inString = !inString;
    else if (!inString && char === "}") depth++;
    else if (!inString && char === "{" && --depth === 0) {
      // After one of these it is more likely a part of the broken record than a record of its own.
      const value = /(?:":|\[|\},)\s?$/.test(text.slice(Math.max(0, index - 3), index))
        ? undefined
        : tryParse(text.slice(index));
      return value === undefined ? [] : [value];
    }
  }
  return [];
}

function isEscaped(text: string, index: number): boolean {
  let start = index;
  while (text[start - 1] === "\\") start--;
  return (index - start) % 2 === 1;
}

/** Records that span lines: the elements of a JSON array, or indented objects one after another. */
export function splitValues(sink: RecordSink): Splitter {
  const pending = new Pending();
  const bracket = /[{[\]]/g;
  let scanner: ValueScanner | null = null;
  let inArray = false;
  let line = 1;
  let firstLine = 1;
  /** The end of the text between records. */
  let gap = "\n";

  function finishValue(last: string, complaint: string): void {
    const text = pending.take(last);
    scanner = null;
    if (text === null) return sink.problem(firstLine, TOO_LONG);
    const value = tryParse(text);
    if (value !== undefined) return sink.record(value, firstLine);
    // A lost bracket swallows the records that follow. They start where a line is indented as this record was.
    const indent = /\n[ \t]*$/.exec(gap)?.[0];
    const [broken = "", ...swallowed] = indent ? text.split(`${indent}{`) : [text];
    sink.problem(firstLine, swallowed.length > 0 ? BAD_RECORD : complaint);
    let at = firstLine + countLines(broken) + 1;
    for (const rest of swallowed) {
      const record = tryParse(`{${rest}`.slice(0, new ValueScanner().scan(`{${rest}`, 0)));
      if (record === undefined) sink.problem(at, BAD_RECORD);
      else sink.record(record, at);
      at += countLines(rest) + 1;
    }
  }

  /** Moves to where the next record starts, or past the bracket of an array of records. */
  function seek(text: string, from: number): number {
    bracket.lastIndex = from;
    const index = bracket.test(text) ? bracket.lastIndex - 1 : text.length;
    if (/[^\s\0,]/.test(text.slice(from, index))) sink.problem(line, "Text outside any record was skipped.");
    line += countLines(text, from, index);
    gap = (gap + text.slice(from, index)).slice(-40);
    if (text[index] === "{" || (text[index] === "[" && inArray)) {
      scanner = new ValueScanner();
      firstLine = line;
      return index;
    }
    if (index < text.length) inArray = text[index] === "[";
    return index + 1;
  }

  return {
    write(text) {
      let index = 0;
      while (index < text.length) {
        if (!scanner) {
          index = seek(text, index);
          continue;
        }
        const end = scanner.scan(text, index);
        line += countLines(text, index, end === -1 ? text.length : end);
        if (end === -1) return pending.add(text.slice(index));
        finishValue(text.slice(index, end), BAD_RECORD);
        index = end;
      }
    },
    end() {
      if (scanner) finishValue("", CUT_OFF);
    },
  };
}
