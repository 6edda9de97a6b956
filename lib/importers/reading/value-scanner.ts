const STRUCTURE = /["{}[\]]/g;
const STRING_END = /["\\\n]/g;

/**
 * Finds where a JSON object or array ends, in text that arrives in pieces. Unlike a streaming parser, it carries on
 * through a flaw, so that the next record is still found.
 */
export class ValueScanner {
  private depth = 0;
  private inString = false;
  private escaped = false;

  /** Starts on the opening bracket. Answers the index after the closing one, or -1 if it needs more text. */
  scan(text: string, from: number): number {
    let index = from;
    while (index < text.length) {
      if (this.escaped) {
        this.escaped = false;
        index++;
        continue;
      }
      const pattern = this.inString ? STRING_END : STRUCTURE;
      pattern.lastIndex = index;
      if (!pattern.test(text)) return -1;
      index = pattern.lastIndex;
      const found = text[index - 1];
      if (found === "\\") this.escaped = true;
      // No JSON string holds a raw line break, so a lost quote spoils no more than its line.
      else if (found === '"' || found === "\n") this.inString = !this.inString;
      else if (found === "{" || found === "[") this.depth++;
      else if (--this.depth === 0) return index;
    }
    return -1;
  }
}
