import { excerpt } from "@/lib/contract/recording/excerpt";

/** A file as an effect names it: from the session's folder, if it is in it. The history may come from Windows. */
export function fileTarget(path: string, cwd: string | undefined): string {
  const isWithin = cwd && (path.startsWith(`${cwd}/`) || path.startsWith(`${cwd}\\`));
  return excerpt(isWithin ? path.slice(cwd.length + 1) : path);
}
