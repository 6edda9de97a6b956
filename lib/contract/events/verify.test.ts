import { expect, test } from "vitest";
import { Scene } from "../testing/given";
import { ROOT } from "../testing/world";
import type { Event } from "./catalogue";
import { hashOf, seal } from "./chain";
import { Verifier } from "./verify";

function logOf(terms: string) {
  const scene = new Scene();
  for (const id of "abc") scene.promise(ROOT, id, { terms });
  const log: Event[] = [];
  for (const placed of scene.log)
    log.push(seal(placed, { lineageId: ROOT, at: scene.now, prev: log.at(-1)?.hash ?? null, salt: "salt" }));
  return log;
}

function faultIn(events: Event[], claims = []) {
  const verifier = new Verifier(claims);
  for (const event of events) verifier.take(event);
  const [fault] = verifier.finish().faults;
  return fault && `${fault.seq}: ${fault.message}`;
}

const log = logOf("refund 40");
const withFourth = (fields: object) => log.with(3, { ...log[3], ...fields });
const checkpoint = [{ lineageId: ROOT, seq: 6, hash: log[5].hash, by: "the checkpoint" }];

test("an untouched log verifies", () => {
  expect(faultIn(log, checkpoint)).toBeUndefined();
});

test.each([
  ["altered data", withFourth({ data: { terms: "refund 400" } }), /^4: Its data was altered/],
  ["data that cannot be hashed", withFourth({ data: Infinity }), /^4: Its data was altered/],
  ["an altered actor", withFourth({ actor: { kind: "person", id: "other" } }), /^4: It was altered/],
  [
    "an event hashed anew",
    withFourth({ type: "other", hash: hashOf({ ...log[3], type: "other" }) }),
    /^5: It does not follow/,
  ],
  ["a removed event", log.toSpliced(3, 1), /^4: It is missing/],
  ["a repeated event", log.toSpliced(3, 0, log[3]), /^4: It comes again/],
  ["data wiped off the record", withFourth({ salt: null, data: null }), /^4: .* no erasure is on record/],
])("the first bad event is named: %s", (_, events, fault) => {
  expect(faultIn(events)).toMatch(fault);
});

test.each([
  ["cut short", log.slice(0, 4), /^5: It is missing: the checkpoint reaches event 6/],
  ["rewritten as a whole", logOf("refund 400"), /^6: It is not the event that the checkpoint has/],
  ["removed", [], /^1: It is missing/],
])("only a checkpoint shows a log that was %s", (_, events, fault) => {
  expect(faultIn(events)).toBeUndefined();
  expect(faultIn(events, checkpoint)).toMatch(fault);
});
