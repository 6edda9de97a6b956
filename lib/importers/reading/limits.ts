const MIB = 1024 * 1024;

export const IMPORT_LIMITS = {
  /** For a file, and for all that an archive unpacks to. */
  fileBytes: 2048 * MIB,
  lineLength: 64 * MIB,
  /** An archive inside an archive is opened, but not for ever. */
  archiveDepth: 3,
  archiveEntries: 200_000,
  /** A zip is read from its end, so one inside another archive has to be held in memory. */
  innerZipBytes: 128 * MIB,
  /** How much of what it has unpacked a zstd file may ask to be kept. The `zstd` command allows the same. */
  zstdWindowBytes: 128 * MIB,
} as const;

export const TOO_LARGE = "It unpacks to more than 2 GiB. Unpack it, and import the folder.";

/** A file that cannot be read on. */
export class UnreadableFile extends Error {
  override readonly name: string = "UnreadableFile";

  constructor(
    message: string,
    readonly line: number | null = null,
  ) {
    super(message);
  }
}

/** Ends the reading of a file and of every archive around it. */
export class PastLimit extends UnreadableFile {
  override readonly name = "PastLimit";
}
