import assert from "node:assert/strict";
import { clashesOver, droppedBy, closeClashIfSpent } from "../fleet/clashes";
import { adoptions } from "../fleet/governance";
import { openConversation, joinFleet } from "../fleet/membership";
import { setCeiling, createFleet } from "../fleet/own-log";
import type { NewFleet } from "../schema/fleets";
import { fleetLogId, LINEAGE_KEY } from "../state/kinds";
import type { FleetState, OutsideQuery } from "../state/outside";
import { lookAcross } from "./look-across";
import { World, ADMIN, type Result } from "./world";

const FLEET = "fleet";

/** A fleet in memory. It takes the steps around a decision that the service takes in the store. */
export class FleetWorld {
  readonly own = new World(fleetLogId(FLEET));
  readonly worlds: World[] = [];

  constructor(fields: Pick<NewFleet, "scopes" | "policy">) {
    const { facts } = this.own;
    this.own.apply(
      createFleet({ id: FLEET, name: "fleet", sponsor: "desk", ...fields }, facts, this.own.context(ADMIN)),
    );
  }

  get state(): FleetState {
    return { ...this.own.facts.lineage, ...this.own.facts.need("fleet", FLEET) };
  }

  get members() {
    return this.worlds.filter(({ facts }) => facts.get("lineage", LINEAGE_KEY)?.fleetId);
  }

  /** A lineage that has not started. */
  newWorld(name: string) {
    const world: World = new World(`root${name}`, name, (query) => this.answer(query, world));
    world.time = this.own.time;
    this.worlds.push(world);
    return world;
  }

  open(world: World) {
    world.apply(
      openConversation(this.state, { conversation: `thread${world.mark}` }, world.facts, world.context(ADMIN)),
    );
  }

  join(world: World) {
    world.apply(joinFleet(FLEET, world.facts, world.context(ADMIN)));
  }

  setCeiling(scopes: string[]) {
    this.own.apply(setCeiling(FLEET, { scopes, reason: "needed" }, this.own.facts, ADMIN).events);
  }

  passTime(ms: number) {
    for (const world of [this.own, ...this.worlds]) world.time += ms;
  }

  /** Records what a decision in `world`, whose own events are in, means for the other lineages. */
  follow(world: World, { events, elsewhere = [] }: Pick<Result, "events" | "elsewhere">) {
    for (const { lineageId, reviewId } of clashesOver(world.facts, droppedBy(events))) {
      const holder = this.worldOf(lineageId);
      holder.apply([...adoptions(holder.facts), ...closeClashIfSpent(holder.facts, reviewId)]);
    }
    for (const log of elsewhere) {
      const other = this.worldOf(log.lineageId);
      other.apply([...adoptions(other.facts), ...log.events]);
      this.follow(other, log);
    }
  }

  private worldOf(lineageId: string) {
    return this.worlds.find(({ id }) => id === lineageId) ?? assert.fail(`no lineage ${lineageId}`);
  }

  private answer(query: OutsideQuery, asker: World): unknown {
    if (query.outside === "fleet") return this.state;
    if ("version" in query) return this.own.facts.need(query.outside, String(query.version));
    return lookAcross(asker.facts.lineage.fleetId ? this.members : [asker], query);
  }
}
