import assert from "node:assert/strict";
import type { Placed } from "../../events/catalogue";
import { powerOf } from "../../state/authority";
import type { Action, Result, World } from "../world";
import { mayDo, type Snapshot } from "./statements";

// The finer points of authority: delegates at a merge, children's first credentials, and replicas' numbers.

export function aMergeGivesNoDelegateMore(world: World, before: Snapshot, { plan, events }: Result) {
  if (!events.some(({ type, data }) => type === "operation.committed" && data.operation === "merge")) return;
  for (const branch of world.liveBranches) {
    const could = before.mayDo.get(branch.replicas[0] ?? "");
    if (!could) continue;
    const may = mayDo(world, branch);
    assert.ok(
      may.every((action) => could.includes(action)),
      `a merge took ${branch.id} from ${could} to ${may}`,
    );
    const named = plan?.facts.some(({ kind, ref }) => kind === "authority" && ref === branch.id);
    assert.ok(may.length === could.length || named, `the plan did not name ${branch.id}`);
  }
}

/** For each child that an agent asked for: that agent's branch and its successors, until one of them lapses. */
export class IssuerBook {
  private watched = new Map<string, string[]>();

  note(world: World, action: Action, events: Placed[]) {
    if ("command" in action && action.command.type === "credential.issue" && action.caller.role === "agent") {
      const isOwn = action.caller.incarnationId === action.on;
      assert.ok(isOwn || this.watched.has(action.on), `${action.caller.incarnationId} got ${action.on}'s credential`);
    }
    const branchOf = (id: string) => world.facts.need("incarnation", id).principal;
    for (const { type, data } of events) {
      if (type !== "operation.committed") continue;
      for (const { id, issuerKeyId } of data.children)
        if (issuerKeyId) this.watched.set(id, [branchOf(issuerKeyId.replace("key-", ""))]);
      const left = (data.superseded ?? []).map(branchOf);
      for (const branches of this.watched.values())
        if (branches.some((id) => left.includes(id))) branches.push(...data.children.map(({ branch }) => branch));
    }
  }

  forgetTheLapsed(world: World) {
    const lapsed = world.liveBranches
      .filter((branch) => ["revoked", "expired"].includes(powerOf(world.facts, branch, world.now).status))
      .map(({ id }) => id);
    for (const [child, branches] of this.watched)
      if (branches.some((id) => lapsed.includes(id))) this.watched.delete(child);
  }
}

/** The numbers that have got `proceed` on each branch. */
export class SequenceBook {
  private spent = new Map<string, number[]>();

  note(world: World, action: Action, events: Placed[]) {
    if (!("command" in action) || action.command.type !== "effect.begin") return;
    const { sequence } = action.command;
    const { id, replicas } = world.facts.need("branch", world.facts.need("incarnation", action.on).principal);
    const spent = this.spent.get(id) ?? [];
    const isHonest = sequence !== undefined && !spent.includes(sequence) && sequence >= Math.max(...spent) - 1000;
    if (events.some(({ type }) => type === "authority.suspended"))
      return assert.ok(!isHonest, `${id} was suspended for ${sequence}, after ${spent}`);
    assert.ok(isHonest || replicas.length === 1, `${id} got a proceed for ${sequence}, after ${spent}`);
    if (sequence !== undefined) this.spent.set(id, [...spent, sequence]);
  }
}
