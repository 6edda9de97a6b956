import { expect, test } from "vitest";
import { axisOf, meetingsOf, tiesOf } from "./project-timeline";

const session = (id: string, day: string, work: [string, string][] = [], gitBranches = ["main"]) => ({
  id,
  createdAt: `${day}T10:00:00.000Z`,
  lastRecordAt: `${day}T10:10:00.000Z`,
  gitBranches,
  work: work.map(([kind, name]) => ({ kind: kind as "file", name, at: `${day}T10:05:00.000Z` })),
});

test("sessions of minutes keep a visible width, a year apart", () => {
  const [early, late] = [session("a", "2025-01-01"), session("b", "2026-01-01")];
  const { at, days } = axisOf([late, early], (time) => time.slice(0, 10));
  expect([at(early.createdAt), at(late.lastRecordAt), days]).toEqual([0, 1, [early.createdAt, late.createdAt]]);
  expect(at(early.lastRecordAt)).toBeGreaterThan(0.2);
  expect(at("2025-01-01T10:05:00.000Z")).toBeCloseTo(at(early.lastRecordAt) / 2);
});

test("a file ties each session to the next, a merge ties it to the branch's session, and main ties none", () => {
  const sessions = [
    session("c", "2026-01-03", [
      ["file", "cart.ts"],
      ["merge", "search"],
    ]),
    session("b", "2026-01-02", [["file", "cart.ts"]], ["search"]),
    session("a", "2026-01-01", [
      ["file", "cart.ts"],
      ["push", "main"],
    ]),
    session("alone", "2026-01-04"),
  ];
  expect(tiesOf(meetingsOf(sessions))).toMatchObject([
    { from: "a", to: "b", names: ["cart.ts"] },
    { from: "b", to: "c", names: ["cart.ts", "search"] },
  ]);
});
