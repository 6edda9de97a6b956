import { claudeCode } from "./claude-code/format";
import { codex } from "./codex/format";
import { copilotCli } from "./copilot-cli/format";
import type { Format } from "./format";
import { geminiCli } from "./gemini-cli/format";
import { langGraph } from "./langgraph/format";
import { openCode } from "./opencode/format";
import { openTelemetry } from "./opentelemetry/format";
import { pi } from "./pi/format";

/** Every kind of history file that Stemma reads. */
export const FORMATS: Format[] = [claudeCode, codex, langGraph, openCode, copilotCli, geminiCli, pi, openTelemetry];
