import assert from "node:assert/strict";
import type { Placed } from "../../events/catalogue";
import { matchesPattern } from "../../pattern";
import { allows } from "../../scopes";
import { powerOf } from "../../state/authority";
import { currentPolicy } from "../../state/ledgers";
import type { BranchRow, CommitmentRow } from "../../state/rows";
import { ADMIN, staff, type Action, type World } from "../world";
import { answersTo } from "./answers";
import { Dice } from "./dice";
import { ACTIONS } from "./moves";

// The contract's five statements. Each is checked against books of its own, kept from what was asked and answered.

const within = (some: string[], all: string[]) => some.every((one) => all.includes(one));
const allowedBy = (scopes: string[]) => ACTIONS.filter((action) => allows(scopes, action));

export function mayDo(world: World, branch: BranchRow) {
  const { status, scopes } = powerOf(world.facts, branch, world.now);
  return status === "active" ? allowedBy(scopes) : [];
}

export function everyCommitmentHasALiveDebtor(world: World) {
  const live = world.liveBranches.map(({ id }) => id);
  const principals = live.length > 0 ? [...live, `service:${world.id}`] : [];
  for (const { id, status, debtors } of world.all("commitment")) {
    if (status === "active")
      assert.ok(debtors.length > 0 && within(debtors, principals), `${id} is owed by ${debtors}`);
  }
}

type Allowance = { actions: string[]; until: string; bosses: string[] };

/** What was granted to each branch, and who is above it. */
export class GrantBook {
  private book = new Map<string, Allowance>();

  private of(branch: string) {
    return this.book.get(branch) ?? assert.fail(`no allowance for ${branch}`);
  }

  private pass(leaving: string[], arriving: string[]) {
    for (const [id, allowance] of this.book) {
      if (!allowance.bosses.some((boss) => leaving.includes(boss))) continue;
      allowance.bosses = [...allowance.bosses.filter((boss) => !leaving.includes(boss)), ...arriving].filter(
        (boss) => boss !== id,
      );
    }
  }

  start(world: World, scopes: string[], expiresAt?: string | null) {
    this.book.set(world.id, { actions: allowedBy(scopes), until: expiresAt ?? "9", bosses: [] });
  }

  note(world: World, action: Action, events: Placed[]) {
    const branchOf = (id: string) => world.facts.need("incarnation", id).principal;
    if ("operation" in action && action.operation.type === "activate" && action.caller.role !== "agent") {
      return this.start(world, action.operation.scopes, action.operation.expiresAt);
    }
    if ("command" in action && events.length > 0) {
      const { command } = action;
      const allowance = this.of(branchOf(action.on));
      if (command.type === "authority.grant")
        Object.assign(allowance, { actions: allowedBy(command.scopes), until: command.expiresAt ?? "9" });
      if (command.type === "authority.narrow")
        allowance.actions = allowance.actions.filter((one) => allows(command.scopes, one));
      if (command.type === "authority.revoke") allowance.actions = [];
      if (command.type === "retire" && world.facts.need("branch", branchOf(action.on)).replicas.length === 0)
        this.retire(branchOf(action.on));
    }
    for (const { type, data } of events) {
      if (type !== "operation.committed" || !data.branches) continue;
      const parents = [...new Set(data.children.flatMap((child) => child.parents).map(branchOf))];
      const above = parents.map((id) => this.of(id));
      const current = above.filter(({ until }) => until > world.now);
      const arriving = data.branches.map(({ id }) => id);
      const sameBosses = new Set(above.map(({ bosses }) => [...new Set(bosses)].sort().join())).size === 1;
      const bosses = data.operation === "delegate" ? parents : sameBosses ? (above[0]?.bosses ?? []) : [];
      const until =
        current
          .map((one) => one.until)
          .sort()
          .at(-1) ?? "";
      for (const id of arriving) {
        if (parents.includes(id)) this.of(id).bosses = sameBosses ? bosses : [];
        else this.book.set(id, { actions: current.flatMap(({ actions }) => actions), until, bosses });
      }
      if (data.operation !== "delegate") this.pass(parents, arriving);
    }
  }

  private retire(branch: string) {
    for (const allowance of this.book.values()) {
      if (allowance.bosses.length > 0 && allowance.bosses.every((boss) => boss === branch)) allowance.actions = [];
    }
    this.pass([branch], []);
  }

  nobodyExceedsTheirGrant(world: World) {
    const can = new Map(world.liveBranches.map((branch) => [branch.id, mayDo(world, branch)]));
    for (const [id, actions] of can) {
      const { actions: granted, until, bosses } = this.of(id);
      assert.ok(
        within(actions, until > world.now ? granted : []),
        `${id} may ${actions}, but was granted ${granted} until ${until}`,
      );
      if (bosses.length > 0)
        assert.ok(
          within(
            actions,
            bosses.flatMap((boss) => can.get(boss) ?? []),
          ),
          `${id} may ${actions}, which ${bosses} may not`,
        );
    }
  }
}

/** Every `proceed` that no readback has taken back. */
export class PermitBook {
  private permits: { key: string; act: string; discharges?: string | null }[] = [];

  note(before: Snapshot, action: Action, decision: string | undefined, events: Placed[], approvedAsRepeat: boolean) {
    if (!("command" in action)) return;
    const { command } = action;
    const takesBack =
      command.type === "effect.correct" || (command.type === "effect.readback" && command.outcome === "absent");
    if (takesBack && events.length > 0) {
      this.permits = this.permits.filter(({ key }) => key !== command.key);
    }
    if (command.type !== "effect.begin" || decision !== "proceed") return;

    const { key, discharges } = command;
    const act = `${command.action} ${command.target}`;
    const meant =
      approvedAsRepeat ||
      Boolean(command.repeatOf) ||
      before.repeatable.some((pattern) => matchesPattern(pattern, command.action));
    assert.ok(
      before.mayDo.get(action.on)?.includes(command.action),
      `${action.on} got a proceed that it had no authority for`,
    );
    for (const permit of this.permits) {
      assert.notEqual(permit.key, key, "one key got two permits");
      assert.ok(permit.act !== act || meant, `${act} got two permits`);
      assert.ok(!discharges || permit.discharges !== discharges, `${discharges} got two permits`);
    }
    this.permits.push({ key, act, discharges });
  }
}

export type Snapshot = ReturnType<typeof snapshot>;

export function snapshot(world: World) {
  const branches = world.liveBranches;
  return {
    branches,
    mayDo: new Map(branches.flatMap((branch) => branch.replicas.map((id) => [id, mayDo(world, branch)] as const))),
    commitments: world.all("commitment").filter(({ status }) => status === "active"),
    repeatable: currentPolicy(world.facts).policy.repeatable ?? [],
  };
}

export function anAgentAloneGainsNothing(world: World, before: Snapshot, agentId: string) {
  const own = world.facts.need("incarnation", agentId).principal;
  const wasDelegate = before.branches.some(({ id, delegators }) => id === own && delegators.length > 0);
  const fresh = world.liveBranches.filter((branch) => !before.branches.some(({ id }) => id === branch.id));

  for (const branch of world.liveBranches) {
    const was = before.branches.find(({ id }) => id === branch.id);
    const could = before.mayDo.get(was?.replicas[0] ?? agentId) ?? [];
    assert.ok(within(mayDo(world, branch), could), `${branch.id} gained authority`);
  }
  for (const { id, suspendedBy } of before.branches) {
    if (suspendedBy)
      assert.ok(
        world.liveBranches.some((branch) => branch.id === id && branch.suspendedBy === suspendedBy),
        `${id} escaped`,
      );
  }
  for (const was of before.commitments) {
    const now: CommitmentRow = world.facts.need("commitment", was.id);
    assert.notEqual(now.status, "released", `an agent released ${was.id}`);
    if (now.status !== "active" || !was.debtors.includes(own) || wasDelegate) continue;
    const stillOwed = now.debtors.some((id) => id === own || fresh.some((branch) => branch.id === id));
    const byRule = now.holding === "service" && fresh.length > 0 && !now.cause.because.includes("requested");
    assert.ok(stillOwed || byRule, `${own} shed ${was.id}`);
  }
}

/** On a copy of the world, people clear every review and doubt, until each live incarnation is active with a grant. */
export function peopleHaveAWayForward(stuck: World) {
  const world = stuck.branchOff();
  for (const { key, attempt, status } of world.all("effect")) {
    if (status === "unconfirmed")
      world.act({
        caller: ADMIN,
        on: world.id,
        command: { type: "effect.readback", key, attempt, outcome: "absent", evidence: "checked" },
      });
  }
  for (const { id, origin } of world.openReviews.toSorted(
    (a, b) => Number(a.origin === "suspension") - Number(b.origin === "suspension"),
  )) {
    const review = world.facts.need("review", id);
    const mustBeApproved =
      origin === "suspension" || review.clash || (review.request?.type === "merge" && review.request.alreadyMet);
    if (review.status !== "open") continue;
    const plan = mustBeApproved ? world.planOf(review) : null;
    const decision = plan
      ? {
          decision: "approve" as const,
          basis: plan.basis,
          reason: "split",
          ...answersTo(plan, new Dice([world.facts.head.seq])),
        }
      : { decision: !review.alert ? ("reject" as const) : ("acknowledge" as const), reason: "seen" };
    world.act({ caller: staff("reviewer", "rescuer"), review: id, decision });
  }
  for (const branch of world.liveBranches) {
    if (powerOf(world.facts, branch, world.now).status === "active") continue;
    world.act({
      caller: ADMIN,
      on: branch.replicas[0] ?? "",
      command: { type: "authority.grant", scopes: ["*"], reason: "restored" },
    });
  }
  for (const branch of world.liveBranches) {
    assert.equal(powerOf(world.facts, branch, world.now).status, "active", `${branch.id} cannot be given authority`);
    for (const { id, status } of world.facts.needAll("incarnation", branch.replicas))
      assert.equal(status, "active", `${id} is stuck`);
  }
}
