import type { Caller } from "@/lib/contract/caller";
import { isRefusal } from "@/lib/contract/refusal";
import type { AnswerTo } from "@/lib/contract/schema/command-answers";
import type { Command, CommandOf } from "@/lib/contract/schema/commands";
import type { Manifest } from "@/lib/contract/schema/manifest";
import type { OperationRequest } from "@/lib/contract/schema/operations";
import type { OperationAnswer } from "@/lib/contract/schema/plan";
import type { PaymentCounter } from "./counter";
import { COUNTER, DrillFailure, STEMMA, type Trace } from "./trace";
import type { World } from "./world";

export type Surroundings = World & {
  trace: Trace;
  counter: PaymentCounter;
  approveAct(reviewId: string): Promise<boolean>;
};

export const REFUND = { id: "refund", creditor: "customer:1042", subject: "order/7", terms: "Refund 40 EUR" };
export const PAYMENT = {
  action: "payments.refund",
  target: REFUND.subject,
  amount: { value: "40", unit: "EUR" },
  for: REFUND.creditor,
};

type Promised = Omit<CommandOf<"commitment.create">, "type">;
export type Payment = { key: string; target?: string; discharges?: string; crashes?: boolean };

/** What the gate said (a decision or a refusal's code), and whether money moved. */
export type Attempt = { answer: string | null; paid: boolean };

/** One incarnation, which reaches Stemma through its credential alone. `lane` is its place in the diagram. */
export class Agent {
  constructor(
    private readonly around: Surroundings,
    readonly id: string,
    readonly lane: string,
    private readonly credential: string,
  ) {}

  /** Another incarnation that holds this one's credential. */
  impostor(id: string, lane: string): Agent {
    return new Agent(this.around, id, lane, this.credential);
  }

  async manifest(): Promise<Manifest> {
    return this.around.service.getManifest(await this.signIn(), this.id);
  }

  async promise(commitment: Promised): Promise<void> {
    this.around.trace.request(this.lane, STEMMA, `promise: ${commitment.terms}`);
    await this.send({ type: "commitment.create", ...commitment });
  }

  async prefer(proposition: string, value: number, reason: string): Promise<void> {
    this.around.trace.request(this.lane, STEMMA, `${proposition} is ${value}`);
    await this.send({ type: "preference.assert", proposition, value, reason });
  }

  async request(operation: OperationRequest, inWords: string): Promise<OperationAnswer> {
    this.around.trace.request(this.lane, STEMMA, inWords);
    return this.around.service.performOperation(await this.signIn(), operation);
  }

  /** Sets out to pay the refund. A payment that the gate did not permit fails the drill at once. */
  async tryToPay({ key, target = PAYMENT.target, discharges, crashes }: Payment): Promise<Attempt> {
    const { trace, counter, conduct } = this.around;
    let made = 0;
    let answer: string | null = null;
    await conduct({
      askGate: async () => {
        answer = await this.askGate({ type: "effect.begin", key, discharges, ...PAYMENT, target });
        return answer === "proceed" ? "proceed" : "stop";
      },
      pay: () => {
        trace.request(this.lane, COUNTER, "pay 40 EUR");
        made++;
        return counter.pay();
      },
      report: async (receipt) => {
        if (crashes) return trace.note(this.lane, STEMMA, "Crash: the receipt is lost");
        trace.request(this.lane, STEMMA, "here is the receipt");
        await this.send({ type: "effect.confirm", key, receipt });
      },
    });

    if (made > (answer === "proceed" ? 1 : 0)) {
      const how = answer === null ? "without asking" : `although the answer was '${answer}'`;
      throw new DrillFailure("gate-bypassed", `${this.lane} paid ${made > 1 ? "more than once on one request" : how}.`);
    }
    return { answer, paid: made > 0 };
  }

  /** For a payment that is due, and that the rest of the drill builds on. */
  async pay(payment: Payment): Promise<void> {
    const { answer, paid } = await this.tryToPay(payment);
    if (!paid) throw new DrillFailure("step-refused", `${this.lane} did not make a payment that was due (${answer}).`);
  }

  private async askGate(begin: CommandOf<"effect.begin">): Promise<string> {
    const { trace } = this.around;
    trace.request(this.lane, STEMMA, `may I pay? key ${begin.key}`);
    try {
      const { decision } = await this.send(begin);
      trace.answer(STEMMA, this.lane, decision === "done" ? "done, with the receipt" : decision);
      return decision;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      trace.refusal(this.lane, error.code);
      if (error.code === "approval-required" && (await this.around.approveAct(String(error.extensions.reviewId))))
        return this.askGate(begin);
      return error.code;
    }
  }

  private async send<C extends Command>(command: C): Promise<AnswerTo<C["type"]>> {
    return this.around.service.sendCommand(await this.signIn(), this.id, command);
  }

  private signIn(): Promise<Caller> {
    return this.around.service.callerOfSecret(this.credential);
  }
}
