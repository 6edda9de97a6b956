import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ON_RECORD } from "@/lib/runtimes/traces";
import { fuzzing, mutationsOf } from "../testing/mutations";
import { observe as observeWith } from "../testing/read";
import { storyOf } from "../testing/story";
import { langGraph } from "./format";
import { readPrinted } from "./printed";
import { answers, bookingStory, calls, human, Thread } from "./testing/script";

const observe = (saved) => observeWith({ "a.json": JSON.stringify(saved) }, [langGraph]);
const story = async (saved) => storyOf((await observe(saved)).observations);

function asked() {
  const thread = new Thread("t");
  thread.step();
  thread.step({ add: [human("Go")] });
  return thread;
}

describe("a call's outcome", () => {
  const decided = (decision) => ({ additional_kwargs: { lc_data: { decision } } });

  test.each([
    ["User rejected the tool call for `pay` with id c1", { status: "error" }, "refused"],
    ["Too dear", { status: "error", ...decided("reject") }, "refused"],
    ["Paid by hand", decided("respond"), "refused"],
    ["Tool call limit exceeded. Do not call 'pay' again.", { status: "error" }, "refused"],
    ["Tool call pay with id c1 was cancelled - another message came in first.", {}, "unknown"],
    ["Error: the bank rejected the transfer", { status: "error" }, "failed"],
    ["The order was cancelled", {}, "succeeded"],
  ])("%s", async (content, more, outcome) => {
    const thread = asked();
    thread.step({ add: [calls("c1", "pay", {}), answers("c1", content, more)] });
    expect((await observe(thread.saved())).of("effect")).toMatchObject([{ outcome }]);
  });

  test("is refused if the review node answered it, in whatever words", async () => {
    const thread = asked();
    const answer = answers("c1", "Too dear", { status: "error" });
    const tasks = [{ name: "HumanInTheLoopMiddleware.after_model", result: { messages: [{ ...answer, id: null }] } }];
    thread.step({ add: [calls("c1", "pay", {})], tasks });
    thread.step({ add: [answer] });
    expect(await story(thread.saved())).toContain("Go: tool.pay tool.pay (refused)");
  });
});

test("a replay with its arguments in another order is a repeat", async () => {
  const thread = asked();
  const from = thread.checkpoints.at(-1);
  thread.step({ add: [calls("c1", "pay", { sum: 4, to: { bank: 1, no: 2 } }), answers("c1", "paid")] });
  thread.step({ from, add: [calls("c2", "pay", { to: { no: 2, bank: 1 }, sum: 4 }), answers("c2", "paid")] });
  expect((await story(thread.saved())).at(-1)).toBe("Go: alert effect-repeated");
});

describe("delta channels", () => {
  test.each([
    ["no snapshot", undefined],
    ["JavaScript's snapshots", (value) => ({ lg_name: "DeltaSnapshot", value })],
    ["Python's snapshots", (value) => [value]],
  ])("give the same as whole lists, with %s", async (_, snapshot) => {
    const thread = bookingStory();
    expect((await observe(thread.deltas(snapshot))).observations).toEqual(
      (await observe(thread.saved("checkpointer"))).observations,
    );
  });

  test("survive damage", async () => {
    const files = { "a.json": bookingStory().deltas((value) => [value]) };
    const property = fc.asyncProperty(mutationsOf(files, JSON.stringify), async (damaged) => {
      const { warnings } = await observeWith(damaged, [langGraph]);
      expect(warnings.filter(({ message }) => message.includes("could not be read to its end"))).toEqual([]);
    });
    await fc.assert(property, fuzzing(80));
  });
});

describe("Send", () => {
  const sent = (name, index, more) => ({ name, path: ["__pregel_push", index], ...more });

  test("to several nodes makes a delegate of each, from a history or from a checkpointer", async () => {
    const thread = asked();
    const from = thread.step({ tasks: [sent("check", 0), sent("check", 1), sent("pack", 2)], runs: "pack:1" });
    thread.step({ from, ns: "pack:1" });
    thread.step();
    const history = await story(thread.saved());
    expect(history.slice(1).sort()).toEqual(
      ["check 1", "check 2", "pack"].flatMap((name) => [`${name}: delegate of Go`, `${name}: end`]),
    );
    expect(await story(thread.saved("checkpointer"))).toEqual(history);
  });

  test("makes no delegate in a connected graph, which has recorded its own branches", async () => {
    const thread = asked();
    thread.step({ tasks: [sent("check", 0), sent("check", 1)] });
    thread.step({ add: [calls("c1", "pay", {}), answers("c1", "paid", { metadata: ON_RECORD })] });
    expect(await story(thread.saved())).toEqual(["Go: starts"]);
  });

  test("of tool calls makes only acts, and one that finished counts while another waits", async () => {
    const thread = asked();
    const paid = answers("c1", "paid");
    const tasks = [sent("tools", 0, { result: { messages: [paid] } }), sent("tools", 1)];
    const last = thread.step({ add: [calls("c1", "pay", { sum: 1 }), calls("c2", "pay", { sum: 2 })], tasks });
    const waiting = await observe(thread.saved());
    expect(waiting.of("effect")).toMatchObject([{ key: paid.id, outcome: "succeeded" }]);
    expect(waiting.skipped).toEqual({ "tool calls that have yet to run": 1 });
    last.error = "Timeout";
    expect((await observe(thread.saved())).of("effect")).toMatchObject([
      { outcome: "succeeded" },
      { outcome: "unknown" },
    ]);
    thread.step({ add: [paid, answers("c2", "paid")] });
    expect(await story(thread.saved())).toEqual([
      "Go: starts",
      "Go: tool.pay sum: 1 (succeeded)",
      "Go: tool.pay sum: 2 (succeeded)",
    ]);
  });
});

describe("what Python printed", () => {
  const withMessages = (messages) =>
    asked()
      .saved()
      .slice(0, 1)
      .map((one) => ({ ...one, values: { messages } }));

  test("is read as messages", async () => {
    const { observations, of } = await observe(
      withMessages([
        "content='Pay the caf\\xe9' additional_kwargs={} response_metadata={} id='m1'",
        "content='' response_metadata={'at': datetime.date(2027, 1, 4), 'why': <Stop.TOOL: 1>} id='m2' tool_calls=[{'name': 'pay', 'args': {'sum': -4.5, 'now': True}, 'id': 'c1'}]",
        `ToolMessage(content="it's late\\nid='x'", name='pay', id='m3', tool_call_id='c1', status='error')`,
      ]),
    );
    expect(storyOf(observations)).toEqual([
      "Pay the café: starts",
      "Pay the café: tool.pay sum: -4.5, now: true (failed)",
    ]);
    expect(of("effect")).toMatchObject([{ key: "m3", receipt: "it's late id='x'" }]);
  });

  test("gives a warning if it is cut off, and never a fault", async () => {
    expect((await observe(withMessages(["content='Pay"]))).warnings).toMatchObject([
      { message: expect.stringContaining("model_dump()") },
    ]);
    const unit = fc.constantFrom(..."'\"\\[]{}()<>:,= a1", "\\U00110000");
    fc.assert(
      fc.property(fc.string({ unit }), (rest) => void expect(() => readPrinted(`content=[${rest}`)).not.toThrow()),
      fuzzing(200),
    );
  });

  test.each(["generator object Pregel.get_state_history", "async_generator object Pregel.aget_state_history"])(
    "is refused if it is only a %s",
    async (name) => {
      expect((await observe(`<${name} at 0x7f00>`)).warnings).toMatchObject([
        { message: expect.stringContaining("list()") },
      ]);
    },
  );
});

test("a session says what it was asked, and when it was last heard from", () => {
  const thread = asked();
  const reading = langGraph.read({ warn: expect.unreachable, skip: expect.unreachable });
  const file = reading.file("a.json");
  const last = thread.step({ add: [human("Thanks")] });
  file.record(thread.saved(), 1);
  file.end();
  expect(reading.sessions()).toMatchObject([{ asked: "Go", lastAt: last.at }]);
});
