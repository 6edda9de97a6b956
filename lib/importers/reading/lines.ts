import { IMPORT_LIMITS } from "./limits";

export type Splitter = { write(text: string): void; end(): void };

/** Text that is gathered piece by piece, and let go once it passes the limit. */
export class Pending {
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

/**
 * Hands over each line that is not blank, or null for one that is too long. Only LF ends a line: U+2028 occurs raw
 * inside strings.
 */
export function splitLines(take: (text: string | null, line: number, isLast: boolean) => void): Splitter {
  const pending = new Pending();
  let line = 0;

  function finishLine(last: string, isLast: boolean): void {
    const text = pending.take(last);
    line++;
    if (text?.trim() !== "") take(text, line, isLast);
  }

  return {
    write(text) {
      let start = 0;
      for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", start)) {
        finishLine(text.slice(start, end), false);
        start = end + 1;
      }
      pending.add(text.slice(start));
    },
    end: () => finishLine("", true),
  };
}

export function countLines(text: string, from = 0, to = text.length): number {
  let lines = 0;
  for (let index = from; index < to; index++) if (text.charCodeAt(index) === 10) lines++;
  return lines;
}
