// A session or a subagent starts: it is recorded, and told who it is.
import { appendFileSync, existsSync } from "node:fs";
import { basename } from "node:path";
import { isStemmaError } from "@/lib/client/errors";
import { withSlashes } from "@/lib/contract/projects/paths";
import { excerpt } from "@/lib/contract/recording/excerpt";
import type { Observation } from "@/lib/contract/recording/observations";
import type { SessionStart, StartedSession } from "@/lib/contract/schema/live-sessions";
import type { Identity } from "@/lib/contract/schema/policy";
import { checkoutAt } from "@/lib/importers/git/checkout";
import { addWaitingFork, isWaitingFork } from "../claude-code/waiting-forks";
import { gitHooksStatus } from "../git/status";
import { messageOf, shellWord } from "../hook-support";
import { readIdentity } from "./identity";
import type { HookInput } from "./input";
import { byReference, forkPreamble, localPreamble } from "./preamble";
import { type HookContext, type Program, transcriptOf } from "./program";

const PATIENCE_MS = 10_000;

/** What to put before the model. Whatever fails, it gets its transcript id and the identity file. */
export async function contextAtStart(input: HookInput, context: HookContext): Promise<string | undefined> {
  const { program, envFile, identityFile, warn } = context;
  const { session_id: sessionId } = input;
  async function attempt<T>(what: string, step: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await step();
    } catch (error) {
      warn(`${what} ${messageOf(error)}`);
      return undefined;
    }
  }

  // Claude Code's own variable has been seen to keep the original's id after a fork.
  const variable = `export STEMMA_CLAUDE_SESSION_ID=${shellWord(sessionId)}\n`;
  if (envFile) await attempt("Commits may lack this session's id.", () => appendFileSync(envFile, variable));
  const identity = identityFile ? await attempt("Stemma:", () => readIdentity(identityFile)) : undefined;
  const git = input.cwd && !input.agent_id && input.source !== "compact" ? gitHooksStatus(input.cwd) : undefined;
  if (git?.state === "stopped") warn(`Stemma: ${git.problem} ${git.cure}`);
  const meanwhile = context.enforce
    ? "Until Stemma answers, this session may work locally, but not push, publish or post."
    : "The session goes on without Stemma.";
  const told = await attempt(meanwhile, () => preambleFor(input, identity, context));
  if (told === null && !input.agent_id) return undefined;

  const whole = told ?? localPreamble(sessionId, identity);
  if (!program.context || whole.length <= program.context.limit) return whole;
  const folder = program.context.readableFolder(input);
  const reference = await attempt("Stemma could not save the preamble.", () => byReference(whole, folder));
  if (reference) warn(`Stemma: The identity is too long for a hook of ${program.title}. ${reference.warning}`);
  return reference?.context ?? localPreamble(sessionId, undefined);
}

async function preambleFor(
  input: HookInput,
  identity: Identity | undefined,
  context: HookContext,
): Promise<string | null> {
  const { program, catchUp, background, warn } = context;
  const { source, agent_id: agentId } = input;
  const transcript = transcriptOf(input, program);
  const maxLength = program.context?.limit;

  if (source === "fork" && !program.parentOf(input)) {
    const preamble = forkPreamble(transcript.id, identity);
    addWaitingFork(transcript, preamble.length <= (maxLength ?? Infinity) ? identity : undefined);
    if (transcript.path && existsSync(transcript.path)) await catchUp.now(transcript);
    if (isWaitingFork(transcript.id)) return preamble;
  } else if (!agentId && !background && (source === "compact" || source === "resume")) {
    await catchUp.now(transcript).catch((error) => warn(`Stemma did not import the transcript. ${messageOf(error)}`));
  } else if (source === "compact") {
    await catchUp.settled(transcript);
  }

  const preamble = { via: `${program.title} hook`, maxLength, resumed: source === "resume" };
  const started = await announce(input, context, { identity, preamble });
  started.warnings.forEach(warn);
  return started.preamble;
}

/** Two lineages cannot be joined later, so a session with a past that is not on record has that imported first. */
export async function announce(
  input: HookInput,
  { program, connect, catchUp, enforce }: HookContext,
  wanted: Pick<SessionStart, "identity" | "preamble">,
): Promise<StartedSession> {
  const server = connect(PATIENCE_MS);
  const body = { ...wanted, enforce, observations: observationsOf(input, program, wanted.identity) };
  const isNew = input.source === "startup" || input.source === "clear";
  const onlyIfKnown = isNew ? undefined : (input.source === "fork" && program.parentOf(input)) || input.session_id;
  try {
    return await server.call("POST /sessions", { body: { ...body, onlyIfKnown } });
  } catch (error) {
    if (!isStemmaError(error, "not-found")) throw error;
  }
  await catchUp.now(transcriptOf(input, program));
  if (isWaitingFork(input.session_id)) throw new Error("This fork's transcript does not say yet whose fork it is.");
  return server.call("POST /sessions", { body });
}

/** The importer gives each of these the same ids, so neither repeats the other. */
function observationsOf(input: HookInput, program: Program, identity: Identity | undefined): Observation[] {
  const { session_id: session, agent_id: agentId, agent_type: agentType, cwd, source, transcript_path: path } = input;
  // By the clock that also stamps the transcript, which the server's may not match.
  const at = new Date().toISOString();
  const common = { type: "session", source: program.name, at, provisional: true } as const;
  const parent = source === "fork" || agentId ? program.parentOf(input) : undefined;
  const main: Observation = {
    ...common,
    session,
    transcriptId: session,
    name: input.session_title ?? (cwd && basename(cwd) ? `${basename(cwd)} ${session.slice(0, 8)}` : undefined),
    labels: cwd ? { cwd: excerpt(cwd) } : {},
    identity,
    origin: parent && !agentId ? { type: "fork", session: parent } : undefined,
    project: cwd ? (checkoutAt(cwd) ?? { root: withSlashes(cwd) || "/", folder: "" }) : undefined,
  };
  if (agentId) {
    const origin = { type: "delegate", session: parent ?? session } as const;
    const labels = agentType ? { agent: excerpt(agentType) } : undefined;
    return [main, { ...common, ...program.subagent(input, agentId), name: agentType, labels, origin }];
  }
  if (source !== "compact") return [main];
  const justNow = new Date(Date.parse(at) - PATIENCE_MS).toISOString();
  return [main, { type: "compacted", session, at, after: (path && program.beforeCompaction(path)) || justNow }];
}
