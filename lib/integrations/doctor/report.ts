/** Something that is silently off. Programs go by `code`. */
export type Problem = { code: string; problem: string; cure: string };

/** One way in which a coding agent is connected. `file` holds the hooks, or enables the plugin. */
export type Link = { via: "settings" | "plugin"; file: string; enforcing: boolean; identity: string | null };

export type AgentReport = {
  connections: Link[];
  problems: Problem[];
  /** What could not be found out, and why. */
  unchecked?: string;
};

export type ServerReport = { url: string | null; version: string | null; role: string | null; problems: Problem[] };

export type Report = {
  ok: boolean;
  server: ServerReport;
  claudeCode: AgentReport;
  codex: AgentReport;
  git: { connected: boolean; problems: Problem[] };
};
