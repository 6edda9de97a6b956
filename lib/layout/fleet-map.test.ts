import { test, expect } from "vitest";
import { layOutFleetMap } from "./fleet-map";

const at = (hour: number) => new Date(hour * 3_600_000).toISOString();
const conversation = (id: string, hour: number, ...mentions: string[][]) => ({
  id,
  name: id,
  createdAt: at(hour),
  marks: mentions.map((texts, n) => ({
    kind: "effect" as const,
    key: `${n}`,
    at: at(hour),
    title: "",
    status: "confirmed" as const,
    mentions: texts,
  })),
});

test("conversations meet where they share something, in one line however much they share", () => {
  const conversations = [
    conversation("a", 0, ["order/1", "customer:1"], ["order/2"], ["order/2"]),
    conversation("b", 5, ["order/3", "customer:2"]),
    conversation("c", 10, ["order/1", "customer:1"], ["order/4", "customer:2"]),
  ];
  const { rows, meetings } = layOutFleetMap({ conversations, cut: false });
  expect(meetings.map(({ mentions, marks }) => `${mentions}: ${marks.map(({ row }) => rows[row].id)}`)).toEqual([
    "order/1,customer:1: c,a",
    "customer:2: c,b",
  ]);
  expect(rows[1]).toMatchObject({ from: 0.5, to: 0.5 });
});

test("marks of one moment stay apart and on the axis", () => {
  const conversations = [conversation("a", 0, [], [], []), conversation("b", 9, ...Array(60).fill([]))];
  for (const { marks } of layOutFleetMap({ conversations, cut: false }).rows) {
    expect(new Set(marks.map(({ x }) => x)).size).toBe(marks.length);
    expect(marks.every(({ x }) => x >= 0 && x <= 1)).toBe(true);
  }
});
