// In code mode the model makes one call, `exec`, with a script that calls the tools. Codex records some of those
// calls as they end, and which ones depends on its version. The rest are known only from the script's text.
import { keyOf } from "@/lib/contract/digest";
import { safeId } from "@/lib/contract/recording/ids";
import { changeActs } from "../acts/patch-acts";
import { type Fields, fieldsOf, textOf } from "../fields";
import { textIn } from "../texts";
import { scriptCallId } from "./script-call-id";
import { commandIn, type Purpose, purposeOf, purposeOfTool } from "./calls";
import { exited, readResult, type Result } from "./results";
import type { Call, Item, Place } from "./rollout";
import { callsWrittenIn } from "./script-source";

/** The first word of an action. */
type Family = string;
type Written = { call: Call; family: Family | undefined; isExact: boolean; isCertain: boolean };
/** `unrecorded` are the calls in its text that no record has matched. */
type Script = { id: string; unrecorded: Written[]; result?: Result };

const FAMILIES = new Map<unknown, Family>([
  ["CommandExecution", "shell"],
  ["exec_command_end", "shell"],
  ["FileChange", "file"],
  ["patch_apply_end", "file"],
  ["McpToolCall", "mcp"],
  ["mcp_tool_call_end", "mcp"],
]);
const CALLS_PER_SCRIPT = 200;
/** A script can outlive its call, so a record may belong to one of the last few. */
const SCRIPTS_SEARCHED = 20;

/** Adds what one rollout's scripts did to its items, as ordinary calls. */
export class CodeMode {
  private readonly scripts = new Map<string, Script>();
  private readonly recent: Script[] = [];
  private readonly byCallId = new Map<string, Script>();
  private readonly byCell = new Map<string, Script>();
  private readonly recordedFamilies = new Set<Family>();
  private readonly recordIds = new Set<string>();

  constructor(private readonly items: Map<string, Item>) {}

  /** False for a call that neither starts a script nor waits for one. */
  call(payload: Fields, callId: string, key: () => string, place: Place, cwd: string | undefined): boolean {
    this.byCallId.delete(callId);
    const cell = payload.name === "wait" && /"cell_id": ?"?([^",}]+)/.exec(textOf(payload.arguments) ?? "")?.[1];
    const source = payload.name === "exec" && textOf(payload.input);
    const script = cell ? this.byCell.get(cell) : source ? this.start(callId, source, key, place, cwd) : undefined;
    if (script) this.byCallId.set(callId, script);
    return script !== undefined;
  }

  output(callId: string, output: unknown): void {
    const script = this.byCallId.get(callId);
    if (!script || hasEnded(script)) return;
    const result = readResult(output);
    script.result = { ...result, commits: [...new Set([...(script.result?.commits ?? []), ...result.commits])] };
    if (result.cell) this.byCell.set(result.cell, script);
  }

  /** Takes any event or item. Those of the model's own calls only repeat what the calls' outputs say. */
  record(record: Fields, place: Place, cwd: string | undefined): void {
    const family = FAMILIES.get(record.type);
    if (!family) return;
    this.recordedFamilies.add(family);
    const id = textOf(record.call_id) ?? textOf(record.id);
    if (!id?.startsWith("exec-") || this.recordIds.has(id)) return;
    this.recordIds.add(id);
    const purpose = recordedPurpose(family, record, cwd);
    if (!purpose) return;
    const written = this.claim(family, purpose);
    const key = written?.call.key ?? keyOf(id.toWellFormed());
    // A patch's files keep the order, and so the keys, that its text gave them.
    const known = written?.isExact && family === "file" ? written.call.purpose : purpose;
    this.items.delete(key);
    this.items.set(key, {
      kind: "call",
      key,
      id: safeId(id),
      purpose: known,
      result: recordedResult(family, record),
      ...place,
    });
  }

  /** Decides what became of the calls that no record has matched. */
  end(): void {
    for (const script of this.scripts.values()) {
      const effects = script.unrecorded.filter(({ family }) => family);
      const committer = effects.findLast(({ call }) => targetsOf(call.purpose).some((to) => to.includes("commit")));
      for (const written of script.unrecorded) {
        const outcome = this.outcomeOf(written, script, effects);
        const commits = written === (committer ?? effects.at(-1)) ? script.result?.commits : undefined;
        const output = effects.length === 1 && outcome !== "unknown" ? script.result?.output : undefined;
        const [target] = targetsOf(written.call.purpose);
        // Any other outcome is inferred from the script's, and must not settle an act at the gate.
        if (target && (outcome === "refused" || outcome === "unknown"))
          written.call.id = scriptCallId(script.id, target);
        if (outcome) written.call.result = { outcome, output: output ?? "", commits: commits ?? [] };
        else this.items.delete(written.call.key);
      }
    }
  }

  /** Undefined if there is no reason to think that the call was made. */
  private outcomeOf(written: Written, script: Script, effects: Written[]): Result["outcome"] | undefined {
    const { family, isExact, isCertain } = written;
    const ending = hasEnded(script) ? script.result?.outcome : undefined;
    const threw = ending === "failed" || ending === "refused";
    if (!family) return isExact && isCertain && (!threw || written === script.unrecorded[0]) ? "succeeded" : undefined;
    const wouldBeRecorded = this.recordedFamilies.has(family);
    if (ending === "refused" && written === effects[0] && (wouldBeRecorded || effects.length === 1)) return "refused";
    if (wouldBeRecorded || !ending) return isExact && isCertain && !threw ? "unknown" : undefined;
    return isCertain && (ending === "succeeded" || effects.length === 1) ? ending : "unknown";
  }

  private start(
    id: string,
    source: string,
    keyOfCall: () => string,
    place: Place,
    cwd: string | undefined,
  ): Script | undefined {
    const calls = callsWrittenIn(source);
    if (!calls) return undefined;
    const scriptKey = keyOfCall();
    const known = this.scripts.get(scriptKey);
    if (known) return known;
    const script: Script = { id, unrecorded: [] };
    for (const [index, { tool, input, isExact, isCertain }] of calls.slice(0, CALLS_PER_SCRIPT).entries()) {
      const purpose = purposeOfTool(
        withoutNamespace(tool),
        typeof input === "string" ? { input } : fieldsOf(input),
        cwd,
      );
      if (!purpose) continue;
      const family = purpose.kind === "effects" ? purpose.acts[0]?.action.split(".")[0] : undefined;
      // A log may hold the whole script as one act, under the script's key. Its first act stands for that one.
      const key = family && !this.items.has(scriptKey) ? scriptKey : keyOf(scriptKey, "call", index);
      const call: Call = { kind: "call", key, purpose, ...place };
      this.items.set(key, call);
      script.unrecorded.push({ call, family, isExact, isCertain });
    }
    this.scripts.set(scriptKey, script);
    this.recent.unshift(script);
    this.recent.splice(SCRIPTS_SEARCHED);
    return script;
  }

  /** The written call that a record is of: one with its target, or else one whose target the text did not give. */
  private claim(family: Family, purpose: Purpose): Written | undefined {
    const targets = new Set(targetsOf(purpose));
    const take = ({ unrecorded }: Script, fits: (written: Written) => boolean): Written | undefined => {
      const index = unrecorded.findIndex((written) => written.family === family && fits(written));
      return index === -1 ? undefined : unrecorded.splice(index, 1)[0];
    };
    for (const script of this.recent) {
      const same = take(script, ({ call }) => targetsOf(call.purpose).some((target) => targets.has(target)));
      const found =
        same ?? (hasEnded(script) ? undefined : take(script, ({ isExact }) => !isExact || family !== "shell"));
      if (found) return found;
    }
    return undefined;
  }
}

const hasEnded = ({ result }: Script): boolean => result !== undefined && !result.cell;

const targetsOf = (purpose: Purpose): string[] =>
  purpose.kind === "effects" ? purpose.acts.map(({ target }) => target) : [];

/** A script calls `spawn_agent` as `multi_agent_v1__spawn_agent`. */
const withoutNamespace = (tool: string): string => tool.replace(/^(?!mcp__|web__)\w{1,100}?__/, "");

function recordedPurpose(family: Family, record: Fields, cwd: string | undefined): Purpose | null {
  if (family === "shell") return purposeOfTool("exec_command", { cmd: commandIn(record) }, cwd);
  if (family === "file") {
    const changes = Object.entries(fieldsOf(record.changes));
    return {
      kind: "effects",
      acts: changeActs(
        changes.map(([path, change]) => [textOf(fieldsOf(change).type) ?? "", path]),
        cwd,
      ),
    };
  }
  const { server, tool, arguments: input } = fieldsOf(record.invocation ?? record);
  return purposeOf({ name: tool, namespace: `mcp__${textOf(server) ?? "unnamed"}`, arguments: input }, cwd);
}

function recordedResult(family: Family, record: Fields): Result {
  const { status, success, exit_code: code, aggregated_output: printed, stdout, stderr } = record;
  const { Ok: answer = record.result, Err: error = fieldsOf(record.error).message } = fieldsOf(record.result);
  const output = textOf(printed) ?? textOf(stdout) ?? textOf(stderr) ?? textIn(error ?? fieldsOf(answer).content);
  const result = family === "mcp" ? readResult(output) : exited(output, typeof code === "number" ? code : 0);
  if (status === "declined" || result.outcome === "refused") return { ...result, outcome: "refused" };
  const failed = status === "failed" || success === false || error || fieldsOf(answer).isError;
  return failed ? { ...result, outcome: "failed" } : result;
}
