/** Stands in a word for whatever only running the command would show. No argument of a real program can hold it. */
export const UNKNOWN = "\0";

export const isKnown = (text: string | undefined): text is string => text !== undefined && !text.includes(UNKNOWN);

/** The tables write their lists as one string. */
export const listed = (words: string): string[] => words.match(/\S+/g) ?? [];

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

const LONGEST_PATH = 4096;

export function resolvePath(folder: string, path: string): string {
  const whole = /^(?:\/|[A-Za-z]:[\\/])/.test(path) ? path : `${folder}/${path}`;
  if (!isKnown(whole) || whole.length > LONGEST_PATH) return UNKNOWN;
  const [root = "", ...names] = whole.split(whole.startsWith("/") ? "/" : /[\\/]/);
  const kept: string[] = [];
  for (const name of names) {
    if (name === "..") kept.pop();
    else if (name !== "" && name !== ".") kept.push(name);
  }
  return `${root}/${kept.join("/")}`;
}
