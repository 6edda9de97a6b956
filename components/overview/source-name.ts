const NAMES = new Map([
  ["api", "API"],
  ["demo", "Demo"],
  ["drill", "Drill"],
  ["claude-code", "Claude Code"],
  ["codex", "Codex"],
  ["copilot-cli", "Copilot CLI"],
  ["gemini-cli", "Gemini CLI"],
  ["langgraph", "LangGraph"],
  ["opencode", "OpenCode"],
  ["opentelemetry", "OpenTelemetry"],
  ["pi", "Pi"],
]);

export const sourceName = (source: string): string => NAMES.get(source) ?? source;
