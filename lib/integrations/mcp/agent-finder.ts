import { CREDENTIAL_PREFIX } from "@/lib/auth/secrets";
import { type Agent, isStemmaError, Stemma, type StemmaOptions } from "@/lib/client";
import { catchUpThrough } from "../agents/catching-up";
import { waitingFork } from "../claude-code/waiting-forks";
import { thisProgram } from "../hook-support";
import { savedCredential } from "../saved-credential";

export type McpOptions = StemmaOptions & { incarnation?: string };

/** Works out, for each tool call, which incarnation is speaking. */
export type AgentFinder = {
  /** Whether each call has to say. */
  named: boolean;
  find(incarnation?: string): Promise<Agent>;
};

/** One that has ended stays as it is: it may still hand in receipts, and the server explains the rest. */
function followed(agent: Agent): Promise<Agent> {
  return agent.current().catch((error: unknown) => {
    if (isStemmaError(error, "incarnation-inactive")) return agent;
    throw error;
  });
}

function holderOf(credential: string, options: StemmaOptions): AgentFinder {
  const saved = savedCredential(credential);
  let turn: Promise<unknown> = Promise.resolve();

  async function find(): Promise<Agent> {
    const agent = await new Stemma({ ...options, token: saved.read() }).agent();
    const current = await followed(agent);
    if (current === agent) return agent;
    try {
      saved.replace(await current.issueCredential());
      return current;
    } catch (error) {
      // Someone else ended this incarnation, so its successor is not this credential's to take.
      if (isStemmaError(error, "forbidden")) return agent;
      throw error;
    }
  }

  // In turns, since a second credential would end the first.
  return { named: false, find: () => (turn = turn.then(find, find)) };
}

/** The token reaches every lineage, and the model picks the id. So it may pick only among recorded sessions. */
async function recordedSession(stemma: Stemma, id: string | undefined): Promise<Agent> {
  const fork = id && waitingFork(id);
  if (fork) await catchUpThrough(thisProgram()).now(fork);
  const agent = await stemma.agent(id);
  if ((await agent.manifest()).observed) return followed(agent);
  throw new Error(
    `'${id}' is not a session that hooks recorded. To speak as it, start 'stemma mcp' with its credential in STEMMA_TOKEN.`,
  );
}

export function agentFinderFor({ incarnation, ...options }: McpOptions): AgentFinder {
  if (options.token?.startsWith(CREDENTIAL_PREFIX)) {
    if (incarnation) throw new Error("--incarnation is for an operator's token. A credential names its own.");
    return holderOf(options.token, options);
  }
  const stemma = new Stemma(options);
  if (incarnation) return { named: false, find: async () => followed(await stemma.agent(incarnation)) };
  return { named: true, find: (id) => recordedSession(stemma, id) };
}
