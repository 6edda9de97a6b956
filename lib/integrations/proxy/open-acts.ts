import { INTERNAL_ERROR, type JSONRPCRequest } from "@modelcontextprotocol/server";
import QuickLRU from "quick-lru";
import type { Agent } from "@/lib/client";
import { recordReceipt } from "@/lib/client/gate";
import { keyOf } from "@/lib/contract/digest";
import { noteDoubt } from "@/lib/runtimes/doubts";
import { LateReceipts } from "./late-receipts";
import { type Answer, errorAnswer, isFields, messageOf, say } from "./messages";
import { errorIn, isFinal, needsInput, receiptOf, reportsError, taskIdOf } from "./results";
import type { Rule } from "./rules";

/** `call` stands for the conversation, the tool and its arguments. */
export type OpenAct = { call: string; agent: Agent; key: string; attempt: number; rule: Rule };

/**
 * The acts that go on after their first answer, because the server wants input or has started a task. Each is in doubt
 * until its last answer passes through here, and stays so if that never comes.
 */
export class OpenActs {
  readonly lateReceipts = new LateReceipts();
  readonly #byRound = new QuickLRU<string, OpenAct>({ maxSize: 10_000 });
  readonly #byTask = new QuickLRU<unknown, OpenAct>({ maxSize: 10_000 });

  /** Settles the act by this answer, or keeps it for the next. */
  async follow(act: OpenAct, answer: Answer): Promise<void> {
    if (isFinal(answer)) await this.#settle(act, answer);
    else if (!needsInput(answer)) this.#byTask.set(taskIdOf(answer) ?? act.key, act);
    else if ("result" in answer) this.#byRound.set(keyOf(act.call, answer.result.requestState ?? null), act);
  }

  /** The act for which this request brings the input. Each question may be answered once. */
  async resumedBy(call: string, { params = {} }: JSONRPCRequest): Promise<OpenAct | undefined> {
    if (params.inputResponses === undefined && params.requestState === undefined) return undefined;
    const round = keyOf(call, params.requestState ?? null);
    const act = this.#byRound.get(round);
    if (!act) return undefined;
    // A person may have settled it meanwhile.
    const { effect } = await act.agent.effectState(act.key);
    const isOpen = effect.status === "unconfirmed" && effect.attempt === act.attempt;
    return this.#byRound.delete(round) && isOpen ? act : undefined;
  }

  /** Reads a task's outcome from the host's own requests about it. */
  async watchTask(request: JSONRPCRequest, answer: Answer): Promise<void> {
    const taskId = request.params?.taskId;
    const act = this.#byTask.get(taskId);
    const outcome = act && outcomeOf(request, answer);
    if (act && outcome && this.#byTask.delete(taskId)) await this.#settle(act, outcome);
  }

  async #settle(act: OpenAct, answer: Answer): Promise<void> {
    const { agent, key, attempt, rule } = act;
    if (!reportsError(answer)) {
      const receipt = receiptOf(answer);
      await recordReceipt(agent, act, receipt).catch(() => this.lateReceipts.keep({ agent, key, attempt, receipt }));
    } else if (rule.onError === "absent") {
      await agent
        .readBackEffect({ key, attempt, outcome: "absent", evidence: "The tool reported an error." })
        .catch((error) =>
          say(`The outcome of '${key}' did not reach Stemma, so it stays in doubt. ${messageOf(error)}`),
        );
    } else await noteDoubt(agent, act, errorIn(answer));
  }
}

/** An error here may be about the request and not about the task, so it settles nothing. */
function outcomeOf(request: JSONRPCRequest, answer: Answer): Answer | undefined {
  if ("error" in answer) return undefined;
  if (request.method === "tasks/result") return answer;
  if (request.method !== "tasks/get") return undefined;
  const { status, result, error } = answer.result;
  if (status === "completed" && isFields(result)) return { ...answer, result };
  return status === "failed" && error ? errorAnswer(request, { code: INTERNAL_ERROR, message: status }) : undefined;
}
