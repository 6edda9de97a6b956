const NAMES = new Map([
  ["api", "API"],
  ["demo", "Demo"],
  ["drill", "Drill"],
  ["claude-code", "Claude Code"],
  ["codex", "Codex"],
  ["langgraph", "LangGraph"],
  ["opentelemetry", "OpenTelemetry"],
]);

export const sourceName = (source: string): string => NAMES.get(source) ?? source;
