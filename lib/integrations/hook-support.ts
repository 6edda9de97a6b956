// What the hooks of Claude Code and of git have in common.

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One word of a POSIX shell command. */
export function shellWord(text: string): string {
  return /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
