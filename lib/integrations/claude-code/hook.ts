import { appendFileSync } from "node:fs";
import { basename } from "node:path";
import { z } from "zod";
import type { Transport } from "@/lib/client/transport";
import { excerpt } from "@/lib/contract/recording/excerpt";
import { type Observation, safeId, subagentSession } from "@/lib/contract/recording/observations";
import type { Identity } from "@/lib/contract/schema/policy";
import { id } from "@/lib/contract/schema/primitives";
import { claudeCode } from "@/lib/importers/claude-code/format";
import { textOf } from "@/lib/importers/fields";
import { messageOf, shellWord } from "../hook-support";
import { followIdentity, readIdentity } from "./identity";
import { byReference, CONTEXT_LIMIT, IDENTITY_LIMIT, localPreamble, readPreamble, recordDelivery } from "./preamble";
import { importTranscript, importWithRelatives, isOnRecord, outlineOf, type Transcript } from "./transcript";
import { addWaitingFork, recordWaitingFork } from "./waiting-forks";

const optionalText = z.unknown().optional().transform(textOf);

export const hookInputSchema = z.object({
  hook_event_name: z.string(),
  session_id: id,
  transcript_path: optionalText,
  cwd: optionalText,
  source: optionalText,
  session_title: optionalText,
  agent_id: optionalText,
  agent_type: optionalText,
});

export type HookInput = z.infer<typeof hookInputSchema>;

export type HookOutput = {
  hookSpecificOutput?: { hookEventName: string; additionalContext: string };
  systemMessage?: string;
};

export type HookOptions = {
  /** It may throw, as anything may: the session goes on regardless. */
  connect(): Transport;
  identityFile?: string;
  /** Where Claude Code takes variables for the commands that it runs. */
  envFile?: string;
};

/** Runs a step that may fail without stopping the others, and turns its failure into a warning. */
type Attempt = <T>(what: string, step: () => T | Promise<T>) => Promise<T | undefined>;

export async function runHook(input: HookInput, { connect, identityFile, envFile }: HookOptions): Promise<HookOutput> {
  const { hook_event_name: event, session_id: sessionId } = input;
  const warnings: string[] = [];
  const attempt: Attempt = async (what, step) => {
    try {
      return await step();
    } catch (error) {
      warnings.push(`${what} ${messageOf(error)}`);
      return undefined;
    }
  };
  const output: HookOutput = {};

  if (event === "Stop") {
    await attempt("Stemma did not record this turn.", () => catchUp(connect(), transcriptOf(input)));
  } else if (event === "SessionStart" || event === "SubagentStart") {
    // Claude Code's own variable has been seen to keep the original's id after a fork.
    const variable = `export STEMMA_CLAUDE_SESSION_ID=${shellWord(sessionId)}\n`;
    if (envFile) await attempt("Commits may lack this session's id.", () => appendFileSync(envFile, variable));
    const identity = identityFile ? await attempt("Stemma:", () => readIdentity(identityFile)) : undefined;
    const begun = await attempt("The session goes on without Stemma.", () =>
      begin(connect(), input, identity, attempt),
    );
    let context = begun ?? localPreamble(sessionId, identity);
    if (context.length > CONTEXT_LIMIT) {
      const reference = await attempt("Stemma could not save the preamble.", () => byReference(context));
      if (reference) warnings.push(`Stemma: ${reference.warning}`);
      context = reference?.context ?? localPreamble(sessionId, undefined);
    }
    output.hookSpecificOutput = { hookEventName: event, additionalContext: context };
  }
  return warnings.length > 0 ? { ...output, systemMessage: warnings.join("\n") } : output;
}

const transcriptOf = (input: HookInput): Transcript => ({ id: input.session_id, path: input.transcript_path });

async function catchUp(server: Transport, transcript: Transcript): Promise<void> {
  await recordWaitingFork(server, transcript.id);
  if (await isOnRecord(server, transcript)) await importTranscript(server, transcript);
  else await importWithRelatives(server, transcript, false);
}

/** Records the operation, and gives the preamble; or undefined, if the server's would mislead. */
async function begin(
  server: Transport,
  input: HookInput,
  identity: Identity | undefined,
  attempt: Attempt,
): Promise<string | undefined> {
  const transcript = transcriptOf(input);
  const isFork = input.source === "fork";
  await recordWaitingFork(server, transcript.id);
  if (!(await isOnRecord(server, transcript))) {
    if (isFork && !(await outlineOf(transcript)).landmark) {
      addWaitingFork(transcript, identity && identity.text.length <= IDENTITY_LIMIT ? identity : undefined);
      return undefined;
    }
    await importWithRelatives(server, transcript, isFork);
  } else if (!input.agent_id) {
    // A handoff carries on the todos that are on record by then.
    await attempt("Stemma did not import the transcript.", () => importTranscript(server, transcript));
  }

  const observations = await observationsOf(input, identity);
  const { sessions, warnings } = await server.call("POST /imports/observations", { body: { observations } });
  const own = sessions.find(({ session }) => session === observations.at(-1)?.session);
  if (!own) throw new Error(warnings[0]?.message ?? "It was not recorded.");
  if (identity)
    await attempt("Stemma did not take up the identity file.", () => followIdentity(server, own.lineageId, identity));

  const { status } = await server.call("GET /incarnations/{id}", { params: { id: own.incarnationId } });
  const hasEnded = status === "retired" || status === "superseded";
  // A subagent that has returned can be sent back to work, and must not be told that it may not act.
  if (hasEnded && input.agent_id) return undefined;
  const preamble = await readPreamble(server, own.incarnationId);
  return hasEnded || preamble.length > CONTEXT_LIMIT ? preamble : recordDelivery(server, own.incarnationId);
}

/** The importer gives each of these the same session id and number, so neither repeats the other. */
async function observationsOf(input: HookInput, identity: Identity | undefined): Promise<Observation[]> {
  const { session_id: session, agent_id: agentId, agent_type: agentType, cwd } = input;
  // By the clock that also stamps the transcript, which the server's may not match.
  const at = new Date().toISOString();
  const common = { type: "session", source: claudeCode.name, transcriptId: session, at, provisional: true } as const;
  const folder = cwd && basename(cwd);
  const name = input.session_title ?? (folder ? `${folder} ${session.slice(0, 8)}` : undefined);
  const main: Observation = { ...common, session, name, labels: cwd ? { cwd: excerpt(cwd) } : {}, identity };
  if (agentId) {
    const subagent = { session: subagentSession(session, agentId), key: safeId(agentId), name: agentType };
    const labels = agentType ? { agent: excerpt(agentType) } : undefined;
    return [main, { ...common, ...subagent, labels, origin: { type: "delegate", session } }];
  }
  if (input.source !== "compact") return [main];
  const { compaction: ordinal } = await outlineOf(transcriptOf(input));
  return [
    main,
    { type: "compaction", session, at, ordinal, summary: "The conversation has Claude Code's own summary." },
  ];
}
