const MIB = 1024 * 1024;

export const IMPORT_LIMITS = {
  /** For a file, and for all that an archive unpacks to. */
  fileBytes: 2048 * MIB,
  lineLength: 64 * MIB,
  /** An archive inside an archive is opened, but not for ever. */
  archiveDepth: 3,
  archiveEntries: 200_000,
} as const;

/** A file that cannot be read on. The message completes a line that starts with the file's name. */
export class UnreadableFile extends Error {
  override readonly name = "UnreadableFile";

  constructor(
    message: string,
    readonly line: number | null = null,
  ) {
    super(message);
  }
}
