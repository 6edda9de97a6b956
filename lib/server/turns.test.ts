import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { inTurns } from "./turns";

test("requests that arrive together start in order, and leave the event loop its turns", async () => {
  const started = [];
  const listener = inTurns((request) => started.push(request));
  const requests = [...Array(10).keys()];
  for (const request of requests) listener(request, undefined);

  const counts = [];
  while (started.length < requests.length) counts.push(await nextTurn().then(() => started.length));
  expect(counts).toEqual([4, 8, 10]);
  expect(started).toEqual(requests);
});
