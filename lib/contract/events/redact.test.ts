import fc from "fast-check";
import { expect, test } from "vitest";
import { simulate, stories } from "../testing/simulation/simulate";
import { World } from "../testing/world";
import { EVENT_SCHEMAS } from "./catalogue";
import { remainsOf, writtenIn } from "./redact";

test("text in a field that nobody declared is erased, at any depth", () => {
  const data = { id: "p1", terms: "refund", nickname: "Bunny", extra: { phones: ["555 0100"], count: 2 } };
  const event = { seq: 7, type: "commitment.made", data };
  const gone = "[erased #7]";
  expect(remainsOf(event)).toEqual({ id: "p1", terms: gone, nickname: gone, extra: { phones: [gone], count: 2 } });
  expect(writtenIn(event, ["terms"])).toEqual(["Bunny", "555 0100"]);
  expect(remainsOf({ ...event, type: "constructor" })).toMatchObject({ id: gone });
});

test("what remains of any event is still an event of its type", () => {
  const types = new Set();
  const holds = fc.property(stories(60), (story) => {
    const world = new World();
    Array.from(simulate(story, world));
    for (const { seq, type, data } of JSON.parse(JSON.stringify(world.log))) {
      types.add(type);
      expect(EVENT_SCHEMAS[type].safeParse(remainsOf({ seq, type, data })).error).toBeUndefined();
    }
  });
  fc.assert(holds, { seed: 2, numRuns: 10 });
  expect(types.size).toBeGreaterThan(10);
});
