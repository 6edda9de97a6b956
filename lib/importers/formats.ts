import { claudeCode } from "./claude-code/format";
import { codex } from "./codex/format";
import type { Format } from "./format";
import { langGraph } from "./langgraph/format";
import { openTelemetry } from "./opentelemetry/format";

/** Every kind of history file that Stemma reads. */
export const FORMATS: Format[] = [claudeCode, codex, langGraph, openTelemetry];
