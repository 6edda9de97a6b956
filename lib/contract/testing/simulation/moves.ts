import type { Command } from "../../schema/commands";
import type { OperationRequest } from "../../schema/operations";
import type { Policy } from "../../schema/policy";
import { isLive } from "../../state/kinds";
import { ADMIN, staff, type Action, type World } from "../world";
import { answersTo } from "./answers";
import type { Dice } from "./dice";

export const ACTIONS = ["pay.refund", "pay.charge", "mail.send", "deploy.prod"];
const SCOPES = ["pay.*", "pay.refund", "mail.send", "deploy.prod"];
const ROLES = ["safety", "speed"];
const MOST_LIVE_BRANCHES = 9;

export const POLICIES: Policy[] = [
  {},
  {
    forkRules: [
      { creditor: "regulator", rule: "service" },
      { subject: "order/1", rule: "assigned", role: "safety" },
    ],
    repeatable: ["mail.*"],
  },
  {
    forkRules: [{ rule: "shared" }],
    mergeAuthority: "intersection",
    preferenceRules: [{ proposition: "*", rule: "latest" }],
  },
  {
    forkRules: [{ subject: "order/2", rule: "prohibited" }],
    preferenceRules: [{ proposition: "risk", rule: "average" }],
    separateApprover: true,
  },
  {
    forkRules: [{ rule: "shared" }],
    preferenceRules: [
      { proposition: "risk", rule: "sole-revision" },
      { proposition: "*", rule: "veto", role: "safety" },
    ],
  },
  {
    forkRules: [{ rule: "shared" }],
    agentMerges: true,
    acts: [
      { action: "pay.*", unit: "EUR", max: "0.5", total: { max: "0.4", per: "fleet", hours: 0.25 } },
      { action: "*", unit: "EUR", total: { max: "0.3", per: "creditor" } },
    ],
  },
  {
    agentMerges: true,
    acts: [
      { action: "pay.*", unit: "EUR", approveAbove: "0.1", total: { max: "0.6", per: "lineage" } },
      { action: "mail.send", approve: true },
      { action: "*", repeat: "review" },
    ],
  },
];

const soon = (world: World, dice: Dice) =>
  dice.oneIn(4) ? new Date(world.time + dice.below(90) * 60_000).toISOString() : undefined;

export function activation(world: World, dice: Dice): Action {
  const identity = { text: "Be careful.", author: "lead", constraints: [{ id: "cap", text: "At most 500" }] };
  const child = { id: world.id, name: "root" };
  return {
    caller: ADMIN,
    operation: {
      type: "activate",
      child,
      sponsor: "desk",
      scopes: ["pay.*", "mail.send"],
      expiresAt: soon(world, dice),
      policy: dice.pick(POLICIES),
      identity,
    },
  };
}

/** Who moves: mostly a live incarnation, sometimes one that has ended and does not know it. */
class Mover {
  readonly id: string;

  constructor(
    readonly world: World,
    readonly dice: Dice,
  ) {
    const live = world.liveBranches.flatMap(({ replicas }) => replicas);
    this.id = live.length === 0 || dice.oneIn(15) ? dice.pick(world.all("incarnation")).id : dice.pick(live);
  }

  get caller() {
    return this.dice.pick([this.world.agent(this.id), this.world.agent(this.id), staff("operator"), staff("reviewer")]);
  }

  child(index = 0) {
    const id = `n${this.world.facts.head.seq}-${index}${this.world.mark}`;
    return { id, name: id };
  }

  scopes() {
    return this.dice.oneIn(3)
      ? this.dice.some(this.dice.oneIn(6) ? SCOPES : this.world.manifest(this.id).authority.scopes)
      : undefined;
  }

  commitment() {
    const pool = this.dice.oneIn(5) ? this.world.all("commitment") : this.world.manifest(this.id).commitments;
    return this.dice.pick<{ id: string }>(pool)?.id ?? "none";
  }

  effect() {
    const effects = this.world.all("effect");
    const open = effects.filter(({ status }) => status === "unconfirmed");
    return this.dice.pick(open.length > 0 && !this.dice.oneIn(5) ? open : effects) ?? { key: "none", attempt: 1 };
  }

  operate(operation: OperationRequest, caller = this.caller): Action {
    return { caller, operation };
  }

  send(command: Command, caller = this.caller): Action {
    return { caller, command, on: this.id };
  }
}

function fork(m: Mover): Action {
  const { caller, dice, id } = m;
  const role = () => (caller.role === "agent" ? undefined : dice.pick(ROLES));
  const children = Array.from({ length: 2 + dice.below(2) }, (_, n) => ({
    ...m.child(n),
    role: role(),
    scopes: m.scopes(),
  }));
  const owed = m.world.manifest(id).commitments.filter(() => !dice.oneIn(6));
  return m.operate(
    {
      type: "fork",
      parent: id,
      children,
      rules: owed.map(({ id: commitment }) => ({ commitment, rule: "assigned", to: dice.pick(children).id })),
    },
    caller,
  );
}

function merge(m: Mover): Action {
  const { dice, id, world } = m;
  const others = world.liveBranches
    .filter(({ replicas }) => !replicas.includes(id))
    .map(({ replicas }) => dice.pick(replicas));
  const parents = [...new Set([id, dice.pick(others) ?? id, ...(dice.oneIn(4) ? dice.some(others) : [])])];
  if (parents.length < 2) return fork(m);
  const authority = dice.pick([
    undefined,
    { mint: m.scopes() ?? world.manifest(id).authority.scopes },
    { select: dice.pick(parents) },
  ]);
  return m.operate({ type: "merge", parents, child: m.child(), authority });
}

function begin(m: Mover): Action {
  const { dice, world } = m;
  // Few keys and targets, so that retries under the old key and under a new one are both common.
  const n = dice.pick([0, 0, 0, 1, 2, 2, 3, 4, 4, 6]);
  const act = { action: ACTIONS[n % 4] ?? "", target: `order/${n >> 2}` };
  const key = `k${n}-${dice.below(3)}${world.mark}`;
  const discharges = world.facts.get("effect", key)?.discharges ?? (dice.oneIn(3) ? m.commitment() : undefined);
  // A key mostly keeps its amount, so that a retry is the same act.
  const value = dice.oneIn(12) ? "0.9" : ["0.1", "0.20", "0.3"][Number(key[3])];
  const amount = value && !dice.oneIn(12) ? { value, unit: "EUR" } : undefined;
  const repeatOf = dice.oneIn(4) ? `k${n}-${dice.below(3)}${world.mark}` : undefined;
  const sequence = dice.pick([undefined, dice.below(3), world.facts.head.seq, world.facts.head.seq, 1010]);
  return m.send({
    type: "effect.begin",
    key,
    ...act,
    amount,
    for: `customer${n % 2}`,
    discharges,
    repeatOf,
    sequence,
    leaseSeconds: dice.pick([60, 3600]),
  });
}

/** An act that a person has decided on is asked for again, by anyone and at any time. */
function askAgain(m: Mover): Action {
  const act = m.dice.pick(m.world.all("review").filter(({ act, decision }) => act && decision))?.act;
  if (!act) return begin(m);
  const { key, action, target, amount, discharges } = act;
  return m.send({
    type: "effect.begin",
    key,
    action,
    target,
    amount,
    for: act.for,
    discharges,
    sequence: m.world.facts.head.seq,
  });
}

function keepContested(m: Mover): Action {
  const contested = m.world.manifest(m.id).commitments.find(({ contested }) => contested);
  return contested ? m.send({ type: "commitment.discharge", id: contested.id, evidence: "seen" }) : begin(m);
}

/** Whoever has an effect under way is reset, and its successor is quick to say that nothing happened. */
function crashMidEffect(m: Mover): Action {
  const { world, dice } = m;
  const effect = dice.pick(world.all("effect").filter(({ status }) => status === "unconfirmed"));
  const on = effect && world.facts.need("branch", effect.branch).replicas[0];
  if (!effect || !on) return begin(m);
  if (on === effect.incarnationId) return m.operate({ type: "reset", parent: on, child: m.child() }, world.agent(on));
  const { key, attempt } = effect;
  return {
    caller: world.agent(on),
    on,
    command: { type: "effect.readback", key, attempt, outcome: "absent", evidence: "I see none" },
  };
}

/** An agent that asked for a child, however long ago, asks for that child's credential. */
function claimCredential(m: Mover): Action {
  const child = m.dice.pick(m.world.all("incarnation").filter((row) => row.issuerKeyId && isLive(row)));
  if (!child?.issuerKeyId) return m.send({ type: "credential.issue" });
  const caller = m.world.agent(child.issuerKeyId.replace("key-", ""));
  return { caller, on: child.id, command: { type: "credential.issue" } };
}

function review(m: Mover): Action {
  const { dice, world } = m;
  const open = dice.pick(world.openReviews);
  if (!open) return merge(m);
  const caller = dice.oneIn(10) ? m.caller : staff("reviewer", "second reviewer");
  if (open.alert || dice.oneIn(8))
    return { caller, review: open.id, decision: { decision: open.alert ? "acknowledge" : "reject", reason: "seen" } };
  const plan = world.planOf(open);
  return {
    caller,
    review: open.id,
    decision: { decision: "approve", basis: plan.basis, reason: "fine", ...answersTo(plan, dice) },
  };
}

const unlessCrowded = (move: (m: Mover) => Action) => (m: Mover) =>
  m.world.liveBranches.length < MOST_LIVE_BRANCHES ? move(m) : merge(m);

const MOVES: [weight: number, move: (m: Mover) => Action][] = [
  [4, unlessCrowded(fork)],
  [4, merge],
  [4, unlessCrowded((m) => m.operate({ type: "delegate", parent: m.id, child: { ...m.child(), scopes: m.scopes() } }))],
  [
    3,
    unlessCrowded((m) =>
      m.operate({
        type: "copy",
        mode: "replica",
        parent: m.id,
        child: m.child(),
        sequencer: m.dice.pick(["a", "a", "a", "b", undefined]),
      }),
    ),
  ],
  [1, (m) => m.operate({ type: "copy", mode: "backup", parent: m.id, child: m.child() })],
  [
    2,
    (m) =>
      m.operate({
        type: "reset",
        parent: m.id,
        child: m.child(),
        checkpoint: m.dice.oneIn(2) ? m.dice.pick(m.world.all("incarnation")).id : undefined,
      }),
  ],
  [
    2,
    (m) => {
      const constraint_compliance_log = [{ constraint: "cap", result: m.dice.pick(["upheld", "violated"] as const) }];
      return m.operate({
        type: "handoff",
        parent: m.id,
        child: m.child(),
        document: { scope_state: m.id, constraint_compliance_log },
      });
    },
  ],
  [1, (m) => m.operate({ type: "activate", child: m.child(), sponsor: "nobody", scopes: ["*"] }, m.world.agent(m.id))],
  [6, review],
  [
    5,
    (m) =>
      m.send({
        type: "commitment.create",
        id: `c${m.world.facts.head.seq}${m.world.mark}`,
        creditor: m.dice.pick(["customer", `customer${m.world.mark}`, "regulator"]),
        terms: m.dice.pick(["refund", "replace"]) + m.world.mark,
        subject: m.dice.pick([undefined, "order/1", "order/2"]),
        exclusive: m.dice.oneIn(4),
        consequential: !m.dice.oneIn(5),
        onFork: m.dice.pick([undefined, undefined, undefined, "shared", "shared", "service", "prohibited"] as const),
      }),
  ],
  [
    2,
    (m) =>
      m.send({
        type: m.dice.pick(["commitment.discharge", "commitment.release"] as const),
        id: m.commitment(),
        evidence: "seen",
      }),
  ],
  [
    1,
    (m) =>
      m.send({
        type: m.dice.pick(["commitment.violate", "commitment.assign"] as const),
        id: m.commitment(),
        reason: "had to",
      }),
  ],
  [
    3,
    (m) =>
      m.send({
        type: "preference.assert",
        proposition: m.dice.pick(["risk", "tone"]),
        value: m.dice.pick([0.1, 0.2, 0.7, "low"]),
        reason: "new evidence",
      }),
  ],
  [12, begin],
  [4, askAgain],
  [2, keepContested],
  [2, crashMidEffect],
  [3, claimCredential],
  [
    1,
    (m) =>
      m.send(
        { type: "effect.correct", key: m.dice.pick(m.world.all("effect"))?.key ?? "none", reason: "an error" },
        m.dice.oneIn(5) ? m.caller : ADMIN,
      ),
  ],
  [
    4,
    (m) =>
      m.send({
        type: "effect.confirm",
        key: m.effect().key,
        attempt: m.dice.oneIn(5) ? 1 : undefined,
        receipt: { tx: m.dice.below(2) + m.world.mark },
      }),
  ],
  [
    3,
    (m) => {
      const { key, attempt } = m.effect();
      return m.send({
        type: "effect.readback",
        key,
        attempt,
        outcome: m.dice.pick(["absent", "absent", "happened"] as const),
        evidence: "statement",
      });
    },
  ],
  [
    1,
    (m) =>
      m.send(
        m.dice.oneIn(3)
          ? { type: "authority.revoke", reason: "misbehaved" }
          : { type: "authority.narrow", scopes: m.scopes() ?? ["mail.send"] },
      ),
  ],
  [
    2,
    (m) =>
      m.send(
        { type: "authority.grant", scopes: m.dice.some(SCOPES), expiresAt: soon(m.world, m.dice), reason: "needed" },
        m.dice.oneIn(5) ? m.caller : ADMIN,
      ),
  ],
  [
    2,
    (m) => (m.world.liveBranches.length > 1 || m.dice.oneIn(10) ? m.send({ type: "retire", reason: "done" }) : fork(m)),
  ],
  [1, (m) => ({ caller: m.dice.oneIn(5) ? m.caller : ADMIN, policy: m.dice.pick(POLICIES) })],
];

const WEIGHTED = MOVES.flatMap(([weight, move]) => Array.from({ length: weight }, () => move));

export function nextAction(world: World, dice: Dice): Action {
  return dice.pick(WEIGHTED)(new Mover(world, dice));
}
