import { excerpt } from "@/lib/contract/recording/excerpt";

/** The commits that a command's output announces, as git does with `[main 04fc433] Subject`. */
export function commitsIn(output: string): string[] {
  const announcements = output.matchAll(/^\[[^\]\n]{1,200} ([0-9a-f]{7,40})\] /gm);
  return [...new Set(Array.from(announcements, ([, sha = ""]) => structuredClone(sha)))].slice(0, 20);
}

/** Agents start most commands by changing to a long path, which would crowd out what the command does. */
export function commandExcerpt(command: string): string {
  return excerpt(command.replace(/^cd [^\s&]{20,300}\/([^\s/&]+) &&/, "cd …/$1 &&"));
}
