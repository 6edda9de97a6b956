import { hoursAfter } from "../times";

export const QUIET_HOURS = 24;

/** A session whose latest record is older than this is quiet. */
export const quietBefore = (now: string): string => hoursAfter(now, -QUIET_HOURS);

export const isQuiet = (lastRecordAt: string | null, now: string): boolean =>
  Boolean(lastRecordAt && lastRecordAt < quietBefore(now));
