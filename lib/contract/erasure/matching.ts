import { unique } from "../lists";

const NUMBER = /^\+?\(?\d[\d\s().-]{5,}\d$/;
const DETAILS = /[\p{L}\p{N}._%+-]{1,64}@[\p{L}\p{N}.-]{1,255}\.\p{L}+|\+?\(?\d[\d ().-]{5,30}\d/gu;
const DATE = /^\d{4}-\d\d-\d\d/;
const WORDY = /[\p{L}\p{N}]/u;

const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

function sourceFor(text: string): string {
  const digits = NUMBER.test(text) ? text.match(/\d/g) : null;
  const body = digits ? `\\+?\\(?${digits.join("[\\s().-]{0,3}")}` : text.split(/\s+/).map(literally).join("\\s+");
  // Scripts that put no spaces between words have no word's end to look for.
  const isSpaced = (character = ""): boolean =>
    WORDY.test(character) && !/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(character);
  const neighbour = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{N}]";
  return `${digits || isSpaced(text[0]) ? `(?<!${neighbour})` : ""}${body}${isSpaced(text.at(-1)) ? `(?!${neighbour})` : ""}`;
}

/**
 * Finds any of the texts, in any letter case, and a long number however its digits are grouped. It finds only whole
 * words, so that customer/1 is not found in customer/12.
 */
export function patternFor(texts: readonly string[]): RegExp {
  const longestFirst = unique(texts.map((text) => text.trim())).sort((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map(sourceFor).join("|") || "(?!)", "giu");
}

export const occursIn = (written: string, pattern: RegExp): boolean => written.search(pattern) >= 0;

/** The parts of a text that are likely to turn up without the rest: mail addresses, and phone or card numbers. */
export const detailsIn = (text: string): string[] => (text.match(DETAILS) ?? []).filter((detail) => !DATE.test(detail));
