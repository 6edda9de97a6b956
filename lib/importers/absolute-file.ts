import { MASK } from "@/lib/contract/recording/secrets";

const ABSOLUTE = /^(?:[/\\]|[A-Za-z]:[/\\])/;

/** What formats put where a call names no file. */
const UNNAMED = new Set(["a file", "a patch"]);

/** The one spelling of an effect's file, or undefined if its excerpt does not tell which file that is. */
export function absoluteFile(target: string, cwd: string | undefined): string | undefined {
  if (UNNAMED.has(target) || target.endsWith("…") || target.includes(MASK)) return undefined;
  const path = ABSOLUTE.test(target) ? target : cwd && `${cwd}/${target}`;
  if (!path) return undefined;
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}
