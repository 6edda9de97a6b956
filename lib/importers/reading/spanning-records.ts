import { countLines, Pending, type Splitter } from "./lines";
import { CUT_OFF, type RecordSink, TOO_LONG } from "./record-sink";
import { tryParse } from "./try-parse";
import { ValueScanner } from "./value-scanner";

const BAD_RECORD = "The record is not valid JSON, and was skipped.";

/** Records that span lines: the elements of a JSON array, or indented objects one after another. */
export function spanningRecords(sink: RecordSink): Splitter {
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
