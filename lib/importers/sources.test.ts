import { expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { releaseStory } from "./codex/testing/script";
import { answers, bookingStory, calls } from "./langgraph/testing/script";
import { runImport } from "./run-import";
import { importFiles, lineageIn } from "./testing/import";
import { inputsOf } from "./testing/read";

useScratchDatabase({ perTest: true });
const api = apiClient();

async function outline({ lineages }) {
  expect(lineages).toHaveLength(1);
  const { operations, commitments, effects, reviews } = await lineageIn(api, lineages[0]);
  const alerts = reviews.filter(({ kind }) => kind === "alert").length;
  return { operations, todos: commitments.map(({ status }) => status), effects: effects.length, alerts };
}

test.each([false, true])(
  "Codex files that appear one by one make the whole story (paginated: %s)",
  async (paginated) => {
    const inputs = inputsOf(releaseStory(paginated).files);
    for (let count = 1; count < inputs.length; count++) await runImport(inputs.slice(0, count), api.transport);
    const report = await runImport(inputs, api.transport);
    expect(report.warnings).toEqual([]);
    const { operations, ...ledgers } = await outline(report);
    expect(ledgers).toEqual({ todos: ["discharged", "discharged"], effects: 4, alerts: 2 });
    // A fork that is found after its parent has moved on has no continuation beside it.
    expect(operations).toEqual({ activate: 1, fork: paginated ? 2 : 1, reset: 1, handoff: 1, delegate: 1 });
  },
);

test("a LangGraph thread's last checkpoints, its whole history and a copy add up, one import after another", async () => {
  const thread = bookingStory();
  const copy = thread.copy("trip-2");
  copy.step({ add: [calls("c2", "book_taxi", {}), answers("c2", "booked")] });
  await importFiles(api, { "a.json": thread.saved().slice(0, 5) });
  await importFiles(api, { "b.json": thread.saved() });
  expect(await outline(await importFiles(api, { "c.json": copy.saved() }))).toEqual({
    operations: { activate: 1, delegate: 1, reset: 1, fork: 2 },
    todos: ["discharged"],
    effects: 3,
    alerts: 2,
  });
});
