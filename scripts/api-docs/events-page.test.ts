import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { currentEventsPage, EVENTS_PAGE } from "./page";

test("docs/events.md lists the events as they are (run `npm run api-docs`)", async () => {
  expect(readFileSync(EVENTS_PAGE, "utf8")).toBe(await currentEventsPage());
});
