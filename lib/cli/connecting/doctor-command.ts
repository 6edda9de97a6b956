import { diagnose } from "@/lib/integrations/doctor/diagnose";
import { shortPath } from "@/lib/integrations/doctor/hook-checks";
import type { AgentReport, Link, Problem, Report } from "@/lib/integrations/doctor/report";
import { printable } from "../assurance/terminal";
import { serverAddress } from "../server-address";
import { serverTransport } from "../server-transport";

const TITLE_WIDTH = 13;
const NOT_CONNECTED = "not connected";

type Row = { title: string; facts: string[]; problems: Problem[]; unchecked?: string };

export async function doctorCommand({ json }: { json?: boolean }): Promise<void> {
  const report = await diagnose(process.cwd(), () => {
    const address = serverAddress();
    return { url: address.url, transport: serverTransport({ address, timeoutMs: 3000 }) };
  });
  console.log(json ? JSON.stringify(report, null, 2) : describe(report, process.cwd()));
  if (!report.ok) process.exitCode = 1;
}

function describe({ server, claudeCode, codex, git }: Report, folder: string): string {
  const factsOf = ({ via, file, enforcing, identity }: Link): string =>
    `${enforcing ? "recording and enforcing" : "recording only"}, ${identity ? `identity ${identity}` : "no identity"} ` +
    `(${via === "plugin" ? "the plugin" : shortPath(file, folder)})`;
  const agent = (title: string, report: AgentReport): Row => ({
    ...report,
    title,
    facts: report.connections.map(factsOf),
  });
  const { url, version, role } = server;
  const address = [url ?? "no address", version && `version ${version}`, role && `as ${role}`]
    .filter(Boolean)
    .join(", ");
  const rows: Row[] = [
    { title: "Server", facts: [address], problems: server.problems },
    agent("Claude Code", claudeCode),
    agent("Codex", codex),
    { title: "git", facts: git.connected ? ["naming the agent in its commits"] : [], problems: git.problems },
  ];
  return [...rows.flatMap(linesOf), "", verdictOf(rows)].map(printable).join("\n");
}

function linesOf({ title, facts, problems, unchecked }: Row): string[] {
  const mark = problems.length > 0 ? "✗" : unchecked ? "?" : facts.length > 0 ? "✓" : "-";
  const lines = [
    ...(facts.length > 0 ? facts : [NOT_CONNECTED]),
    ...problems.flatMap(({ problem, cure }) => [problem.replaceAll("\n", " "), `→ ${cure}`]),
    ...(unchecked ? [unchecked] : []),
  ];
  return lines.map((line, index) => (index === 0 ? `${mark} ${title}` : "").padEnd(TITLE_WIDTH + 2) + line);
}

function verdictOf(rows: Row[]): string {
  const count = rows.flatMap(({ problems }) => problems).length;
  if (count > 0) return `${count} ${count === 1 ? "thing" : "things"} to put right.`;
  if (rows.slice(1).every(({ facts }) => facts.length === 0))
    return "Nothing is connected here. See `stemma connect --help`.";
  return rows.some(({ unchecked }) => unchecked) ? "What could be checked is in order." : "All is in order.";
}
