import { claudeCode } from "./claude-code/format";
import type { Format } from "./format";

/** Every kind of history file that Stemma reads. */
export const FORMATS: Format[] = [claudeCode];
