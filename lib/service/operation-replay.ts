import { first } from "@/lib/contract/lists";
import type { OperationAnswer } from "@/lib/contract/schema/plan";
import { manifestsOfChildren, originIn } from "./manifests";
import type { ReplayCodec } from "./write";

/** With `inLog`, the plan has no children and no facts. */
type Packed = OperationAnswer & { inLog?: { child: string; seq: number; at: string } };

/** A committed operation's manifests and facts grow with its promises, and can be read from the log again. */
export const operationReplay: ReplayCodec<OperationAnswer> = {
  pack(answer, { seq }, { now }): Packed {
    if (answer.outcome !== "committed") return answer;
    const inLog = { child: first(answer.plan.children).id, seq, at: now };
    return { ...answer, plan: { ...answer.plan, children: [], facts: [] }, inLog };
  },

  async unpack(stored, ledger) {
    const { inLog, ...answer } = stored as Packed;
    if (!inLog) return answer;
    const origin = await originIn(ledger, inLog.child);
    const children = await manifestsOfChildren(await ledger.asOf(inLog.seq), origin, inLog.at);
    return { ...answer, plan: { ...answer.plan, children, facts: origin.facts } };
  },
};
