import { unique } from "../lists";

const NUMBER = /^\+?\(?\d[\d\s().-]{5,40}\d$/;
const DETAILS = /[\p{L}\p{N}._%+-]{1,64}@[\p{L}\p{N}.-]{1,255}\.\p{L}+|\+?\(?\d[\d ().-]{5,30}\d/gu;
const DATE = /^\d{4}-\d\d-\d\d/;
/** In JSON that was kept as text, or in a URL, it ends with a letter or a digit and yet separates words. */
const ESCAPE = String.raw`\\[nrt]|%[\da-f]{2}`;
const WORDY = /[\p{L}\p{N}]/u;

const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

function sourceFor(text: string): string {
  const digits = NUMBER.test(text) ? text.match(/\d/g) : null;
  const body = digits ? `\\+?\\(?${digits.join("[\\s().-]{0,3}")}` : text.split(/\s+/).map(literally).join("\\s+");
  // Scripts that put no spaces between words have no word's end to look for.
  const isSpaced = (character = ""): boolean =>
    WORDY.test(character) && !/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(character);
  const neighbour = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{N}]";
  return `${digits || isSpaced(text[0]) ? `(?:(?<!${neighbour})|(?<=${ESCAPE}))` : ""}${body}${isSpaced(text.at(-1)) ? `(?!${neighbour})` : ""}`;
}

/**
 * Finds any of the texts, in any letter case, and a long number however its digits are grouped. It finds only whole
 * words, so that customer/1 is not found in customer/12.
 */
export function patternFor(texts: readonly string[]): RegExp {
  const longestFirst = unique(
    texts.flatMap((text) => [text.trim().normalize("NFC"), text.trim().normalize("NFD")]),
  ).sort((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map(sourceFor).join("|") || "(?!)", "giu");
}

/** A text cannot occur in another unless its skeleton does, and that is far quicker to find out. */
export const skeletonOf = (text: string): string =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "");

export const occursIn = (written: string, pattern: RegExp): boolean => written.search(pattern) >= 0;

/** The parts of a text that are likely to turn up without the rest: mail addresses, and phone or card numbers. */
export const detailsIn = (text: string): string[] => (text.match(DETAILS) ?? []).filter((detail) => !DATE.test(detail));
