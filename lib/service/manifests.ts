import type { Origin } from "@/lib/api/schemas/origin";
import type { Caller } from "@/lib/contract/caller";
import { factsOf } from "@/lib/contract/compile/explanation";
import { standingOf } from "@/lib/contract/compile/standing";
import { unique, uniqueBy } from "@/lib/contract/lists";
import { endedManifest, manifestOf } from "@/lib/contract/manifest";
import { delegatesAtWork, preambleFrom } from "@/lib/contract/preamble";
import { Refusal } from "@/lib/contract/refusal";
import type { Manifest } from "@/lib/contract/schema/manifest";
import { isLive } from "@/lib/contract/state/kinds";
import { findIncarnation } from "@/lib/contract/state/lookup";
import { each } from "@/lib/contract/state/missing";
import type { LineageReader } from "@/lib/store/ledger/reader";
import { placedAt } from "@/lib/store/log/erased";
import { eventAt } from "@/lib/store/log/events";
import { lineageIdOf, read } from "./access";
import { sendCommand } from "./commands";

/** The manifest according to `reader`, at the time `now`. One that has ended shows the moment it ended. */
export async function manifestIn(reader: LineageReader, id: string, now: string): Promise<Manifest> {
  const incarnation = await reader.ask((facts) => findIncarnation(facts, id, "id"));
  if (incarnation.endedSeq === null) return reader.ask((facts) => manifestOf(facts, incarnation, now));
  const before = await reader.asOf(incarnation.endedSeq - 1);
  return before.ask((facts) => endedManifest(facts, incarnation));
}

export async function getManifest(caller: Caller, id: string, asOf?: number): Promise<Manifest> {
  return read(caller, await lineageIdOf(caller, id), async (reader) => {
    const event = asOf === undefined ? null : await eventAt(reader.tx, reader.lineageId, asOf);
    if (!event) return manifestIn(reader, id, new Date().toISOString());

    const { seq } = await reader.ask((facts) => findIncarnation(facts, id, "id"));
    if (seq > event.seq)
      throw new Refusal("not-found", `asOf: '${id}' did not exist yet. It was created by event ${seq}.`);
    return manifestIn(await reader.asOf(event.seq), id, event.occurredAt);
  });
}

/** A live agent that fetches its own preamble has received it, and that is recorded. */
export async function getPreamble(caller: Caller, id: string, maxLength?: number): Promise<string> {
  const { manifest, identity, delegates } = await read(caller, await lineageIdOf(caller, id), async (reader) => {
    const manifest = await manifestIn(reader, id, new Date().toISOString());
    const version = manifest.identityVersion;
    return {
      manifest,
      identity: version === null ? null : await reader.ask((facts) => facts.need("identity", String(version))),
      delegates: await reader.ask((facts) => (isLive(manifest) ? delegatesAtWork(facts, manifest) : [])),
    };
  });
  if (caller.role !== "agent" || caller.incarnationId !== id || !isLive(manifest))
    return preambleFrom(manifest, identity, maxLength, delegates);
  return (await sendCommand(caller, id, { type: "preamble.deliver", maxLength })).preamble;
}

export async function originIn(reader: LineageReader, id: string): Promise<Origin> {
  const { seq } = await reader.ask((facts) => findIncarnation(facts, id, "id"));
  const event = await placedAt(reader.tx, reader.lineageId, seq);
  if (event.type !== "operation.committed") throw new Error(`Event ${seq} of ${reader.lineageId} is no operation.`);

  const { data, occurredAt: at, actor: by } = event;
  const parents = unique(data.children.flatMap((child) => child.parents));
  const facts = await (
    await reader.asOf(seq - 1)
  ).ask((before) => {
    const onePerBranch = uniqueBy(before.needAll("incarnation", parents), ({ principal }) => principal);
    return factsOf(
      before,
      each(onePerBranch, (parent) => standingOf(before, parent, at)),
      data,
    );
  });
  const { operation, reclassifiedFrom = null, reason = null, reviewId = null, continuity, policyVersion, basis } = data;
  const children = data.children.map((child) => child.id);
  const dropped =
    (operation === "merge" &&
      data.rulings?.filter(({ kind, disposition }) => kind === "commitment" && disposition === "rejected")) ||
    [];
  return {
    operation,
    reclassifiedFrom,
    seq,
    lastSeq: seq + dropped.length,
    at,
    by,
    reason,
    reviewId,
    parents,
    children,
    facts,
    continuity,
    policyVersion,
    basis,
  };
}

export async function manifestsOfChildren(reader: LineageReader, origin: Origin, now: string): Promise<Manifest[]> {
  const children = [];
  for (const id of origin.children) children.push(await manifestIn(reader, id, now));
  return children;
}

export async function getOrigin(caller: Caller, id: string): Promise<Origin> {
  return read(caller, await lineageIdOf(caller, id), (reader) => originIn(reader, id));
}
