import { isStemmaError } from "@/lib/client/errors";
import type { Transport } from "@/lib/client/transport";
import { hasRole } from "@/lib/contract/caller";
import { projectIdOf } from "@/lib/contract/projects/membership";
import { withSlashes } from "@/lib/contract/projects/paths";
import { findCheckout } from "@/lib/importers/git/checkout";
import { VERSION } from "@/lib/version";
import { lastFailure } from "../agents/catching-up";
import { messageOf } from "../hook-support";
import type { Link, Problem, ServerReport } from "./report";

/** It throws if the variables that name the server are wrong. */
export type FindServer = () => { url: string; transport: Transport };

const TOKEN_CURE = "Set STEMMA_TOKEN to an operator's token with no label or fleet, from Settings in the dashboard.";

/** `links` are the coding agents' connections, which ask more of a token than git's hooks do. */
export async function checkServer(find: FindServer, folder: string, links: Link[]): Promise<ServerReport> {
  const report: ServerReport = { url: null, version: null, role: null, problems: [] };
  const add = (code: string, problem: string, cure: string): number => report.problems.push({ code, problem, cure });
  try {
    const { url, transport } = find();
    report.url = url;
    const { version } = await transport.call("GET /health");
    report.version = version;
    if (version !== VERSION)
      add(
        "server-version",
        `The server is Stemma ${version}, and this is ${VERSION}.`,
        "Update the older one, and restart the server.",
      );

    const { role, label, fleet } = await transport.call("GET /whoami");
    report.role = role;
    if (role === "viewer" || (links.length > 0 && !hasRole({ role }, "operator")))
      add(
        "token-role",
        `The token is ${role === "agent" ? "an agent's" : "a viewer's"}, and may not record sessions.`,
        TOKEN_CURE,
      );
    else if (links.length > 0 && (label || fleet))
      add(
        "token-limited",
        `The token is limited to ${label ? `the label ${label}` : `the fleet ${fleet}`}, and may not record sessions.`,
        TOKEN_CURE,
      );
    else if (links.length > 0) report.problems.push(...(await checkPause(transport, url, folder, links)));
  } catch (error) {
    report.problems.push(problemOf(error, report.url));
  }
  const failure = lastFailure();
  if (failure)
    add(
      "import-failed",
      `The last import in the background failed: ${failure}`,
      "Once that is put right, the next turn catches up. For sessions that have ended, run `stemma import`.",
    );
  return report;
}

function problemOf(error: unknown, url: string | null): Problem {
  if (!url) return { code: "server-address", problem: messageOf(error), cure: "Correct that variable, or unset it." };
  if (isStemmaError(error, "unreachable", "not-stemma")) {
    const problem = error.code === "unreachable" ? "Nothing answers there." : "What answers there is not Stemma.";
    const cure = "Run `stemma serve` (`npm start` in a clone), or set STEMMA_URL to its address.";
    return { code: "server-unreachable", problem, cure };
  }
  if (isStemmaError(error) && error.status === 401)
    return { code: "token-refused", problem: "The token is missing, or the server refuses it.", cure: TOKEN_CURE };
  return { code: "server-failing", problem: messageOf(error), cure: "Look in the server's log." };
}

async function checkPause(transport: Transport, url: string, folder: string, links: Link[]): Promise<Problem[]> {
  const id = projectIdOf((await findCheckout(folder))?.root ?? withSlashes(folder));
  try {
    if ((await transport.call("GET /fleets/{id}", { params: { id } })).scopes.length > 0) return [];
  } catch (error) {
    if (isStemmaError(error, "not-found")) return [];
    throw error;
  }
  const effect = links.every(({ enforcing }) => enforcing)
    ? "so its sessions may change nothing"
    : "but that stops only the sessions whose hooks enforce";
  return [
    {
      code: "project-paused",
      problem: `The project is paused, ${effect}.`,
      cure: `An admin can resume it at ${url}/fleets/${id}`,
    },
  ];
}
