import { digest } from "../digest";
import type { Json } from "../schema/primitives";
import { FORMAT_VERSION, type Event, type Placed } from "./catalogue";

/** The store passes a native hash that gives the same result faster. */
export type Digest = (value: unknown) => string;

export function dataDigestOf(salt: string, data: Json, digestOf: Digest = digest): string {
  return digestOf([salt, data]);
}

/** It covers the data only through `dataDigest`, so that the data can be erased and the chain still verifies. */
export function hashOf(event: Omit<Event, "hash" | "salt" | "data">, digestOf: Digest = digest): string {
  const { v, lineageId, seq, type, at, occurredAt, actor, dataDigest, prev } = event;
  return digestOf({ v, lineageId, seq, type, at, occurredAt, actor, dataDigest, prev });
}

export function seal(
  { seq, type, occurredAt, actor, ...placed }: Placed,
  { lineageId, at, prev, salt }: Pick<Event, "lineageId" | "at" | "prev"> & { salt: string },
  digestOf: Digest = digest,
): Event {
  const data = Object.assign({}, placed.data, { actorName: actor.name }) as Json;
  const dataDigest = dataDigestOf(salt, data, digestOf);
  const header = {
    v: FORMAT_VERSION,
    lineageId,
    seq,
    type,
    at,
    occurredAt,
    actor: { kind: actor.kind, id: actor.id },
    dataDigest,
    prev,
  };
  return Object.assign(header, { hash: hashOf(header, digestOf), salt, data });
}
