import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing, mutationsOf } from "../testing/mutations";
import { observe as observeWith } from "../testing/read";
import { storyOf } from "../testing/story";
import { langGraph } from "./format";
import { answers, bookingStory, calls, human, SHAPES, Thread } from "./testing/script";

const observe = (...histories) =>
  observeWith(Object.fromEntries(histories.map((saved, index) => [`${index}.json`, JSON.stringify(saved)])), [
    langGraph,
  ]);
const story = async (...histories) => storyOf((await observe(...histories)).observations);

const BOOKING = [
  "Book a room: starts",
  "Book a room: open Book",
  "Book a room: tool.book_room nights: 2 (succeeded)",
  "confirm: delegate of Book a room",
  "confirm: end",
  "Book a room: rewind",
  "Book a room: alert effect-survived-rewind",
  "Book a room: tool.book_room nights: 2 (succeeded)",
  "Book a room: alert effect-repeated",
  "Book a room: completed Book",
];

test.each(Object.keys(SHAPES))("reads a history saved from %s, as a list or as lines", async (shape) => {
  const thread = bookingStory();
  const { observations, warnings } = await observe(thread.saved(shape));
  expect(warnings).toEqual([]);
  expect(storyOf(observations)).toEqual(BOOKING);
  expect(observations).toEqual((await observe(thread.saved("server"))).observations);
  expect((await observeWith({ "a.jsonl": thread.saved(shape) }, [langGraph])).observations).toEqual(observations);
});

test("a history without its root gives the same sessions and keys as the whole", async () => {
  const saved = bookingStory().saved();
  const ids = ({ observations }) =>
    new Set(
      observations
        .filter(({ type }) => type !== "landmark")
        .map(({ session, type, key }) => `${session} ${type} ${key}`),
    );
  for (const length of [4, 5, 6]) expect(ids(await observe(saved.slice(0, length)))).toEqual(ids(await observe(saved)));
});

test("a gap between two exports is no rewind", async () => {
  const thread = new Thread("long");
  for (const text of ["a", "b", "c", "d", "e"]) thread.step({ add: [human(text)] });
  expect(await story(thread.saved().slice(0, 2), thread.saved().slice(3))).toEqual(["a: starts"]);
});

test("a copied thread is a fork, and what it shares counts once", async () => {
  const original = bookingStory("trip-2");
  const copy = original.copy("trip-1");
  original.step({ add: [human("Thanks")] });
  copy.step({ add: [calls("c2", "book_taxi", {}), answers("c2", "no cars", { status: "error" })] });
  const expected = [
    ...BOOKING,
    "Copy of Book a room: fork of Book a room",
    "Copy of Book a room: tool.book_taxi tool.book_taxi (failed)",
  ];
  expect(await story(copy.saved(), original.saved())).toEqual(expected);
  expect(await story(original.saved().slice(0, 2), copy.saved())).toEqual(expected);
});

test("unrelated threads with one name stay apart", async () => {
  const { of } = await observe(bookingStory("1").saved(), bookingStory("1").saved());
  const roots = of("session").filter(({ origin }) => !origin);
  expect(roots.map(({ transcriptId }) => transcriptId)).toEqual(["1", "1"]);
});

test("an effect belongs to the subgraph that caused it, at any depth, and a rewind outside still finds it", async () => {
  const thread = new Thread("nested");
  const start = thread.step({ add: [human("Pay")], todos: { Pay: "pending" } });
  const outer = thread.step({ from: start, ns: "billing:1" });
  const payment = [calls("c1", "pay", { to: { iban: "X" } }), answers("c1", "paid")];
  thread.step({ from: outer, ns: "billing:1|bank:2", add: payment });
  thread.step({ from: outer, ns: "billing:1", add: payment });
  thread.step({ add: payment });
  thread.step({ from: start });
  expect(await story(thread.saved("checkpointer"))).toEqual([
    "Pay: starts",
    "Pay: open Pay",
    "billing: delegate of Pay",
    "bank: delegate of billing",
    'bank: tool.pay to: {"iban":"X"} (succeeded)',
    "bank: end",
    "billing: end",
    "Pay: rewind",
    "Pay: alert effect-survived-rewind",
  ]);
});

test("a call without an answer is unconfirmed once it has failed or been abandoned, and reads are no effects", async () => {
  const ask = (more) => {
    const thread = new Thread("t");
    const start = thread.step({ add: [human("Go"), calls("c0", "get_rate", {}), answers("c0", "4")] });
    thread.step({ add: [calls("c1", "pay", { sum: 4 })], ...more });
    return { thread, start };
  };
  const waiting = await observe(ask().thread.saved());
  expect([waiting.of("effect"), waiting.skipped]).toEqual([[], { "tool calls that have yet to run": 1 }]);
  expect(await story(ask({ error: "Timeout" }).thread.saved())).toContain("Go: tool.pay sum: 4 (unknown)");
  const { thread, start } = ask();
  thread.step({ from: start });
  expect(await story(thread.saved())).toContain("Go: tool.pay sum: 4 (unknown)");
});

test("a cycle gives a warning, and loses no effect", async () => {
  const thread = bookingStory();
  thread.checkpoints[0].parent = thread.checkpoints.at(-1).id;
  const { warnings, of } = await observe(thread.saved());
  expect(warnings).toMatchObject([{ file: "0.json", message: expect.stringContaining("its own ancestor") }]);
  expect(of("effect")).toHaveLength(2);
});

test("damaged histories give valid observations, and never a fault in the reader", async () => {
  const thread = bookingStory();
  const files = {
    "a.json": thread.saved("checkpointer"),
    "b.json": thread.copy("trip-9").saved("server"),
    "c.json": thread.saved("Python tuples"),
  };
  const property = fc.asyncProperty(mutationsOf(files, JSON.stringify), async (damaged) => {
    const { warnings } = await observeWith(damaged, [langGraph]);
    expect(warnings.filter(({ message }) => message.includes("could not be read to its end"))).toEqual([]);
  });
  await fc.assert(property, fuzzing(100));
});
