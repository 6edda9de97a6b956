export type Checkout = {
  /** `github.com/owner/name`, from the address of `origin`; without one, the main folder's path. */
  repository: string;
  branch: string | undefined;
};

/** Where a command would run. Paths are absolute. Without the optional parts, fewer acts can be told apart. */
export type Place = {
  folder: string;
  checkoutOf(folder: string): Checkout | undefined;
  /** For `~` and `$HOME`. */
  home?: string;
  /** A regular file's text, unless it is missing or large. */
  read?(file: string): string | undefined;
  /** The commit that is checked out, unless something is uncommitted. Only a deploy asks, so it may be slow. */
  cleanCommitOf?(folder: string): string | undefined;
};

/** `host/owner/name` in lower case, from any spelling of a remote's address. */
export function repositoryAt(address: string): string | undefined {
  const [, host, path] =
    /^(?:[a-z+]+:\/\/)?(?:[^/]*@)?([\w-]+\.[\w.-]+)(?::\d+(?=\/))?[:/]\/?(.+)$/i.exec(address) ?? [];
  return path && `${host}/${path.replace(/(?:\.git)?\/?$/, "")}`.toLowerCase();
}
