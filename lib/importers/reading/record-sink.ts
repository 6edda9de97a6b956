export type RecordSink = {
  record(value: unknown, line: number): void;
  problem(line: number, message: string): void;
};

export const TOO_LONG = "The record is longer than 64 MiB, and was skipped.";
export const CUT_OFF = "The file ends in the middle of a record, which was skipped.";
