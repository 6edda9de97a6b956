import { tool } from "@langchain/core/tools";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { builderOf, calling, holdIn, newApp, thread } from "./testing/graphs";

useScratchDatabase();

const policy = { acts: [{ action: "payments.*", unit: "EUR", approveAbove: "100", max: "500" }] };

/** A model asks for all these refunds in one message. */
async function desk(...amounts: string[]) {
  const app = await newApp({ policy });
  const pay = vi.fn(({ value }) => `paid ${value}`);
  const build = (_, stemma) => {
    const refund = stemma.gate(
      tool(pay, { name: "refund", description: "Pays.", schema: z.object({ value: z.string() }) }),
      {
        effect: ({ value }) => ({
          action: "payments.refund",
          target: `order/${value}`,
          amount: { value, unit: "EUR" },
        }),
      },
    );
    return builderOf("START>plan plan>tools", {
      plan: () => ({ messages: [calling(...amounts.map((value) => ["refund", { value }]))] }),
      tools: new ToolNode([refund]),
    });
  };
  const run = (input) => app.start(build).invoke(input, thread());
  return { app, pay, run, answers: async () => (await run(null)).messages.slice(1).map(({ text }) => text) };
}

test("an approval holds the thread, through restarts, and each act of the step is then paid once", async () => {
  const { app, pay, run, answers } = await desk("40", "200");
  const hold = holdIn(await run({}));
  expect(hold).toMatchObject({ kind: "act", url: expect.stringContaining(hold.reviewId) });
  expect(holdIn(await run(null))).toEqual(hold);
  await app.approve(hold.reviewId);
  expect(await answers()).toEqual(["paid 40", "paid 200"]);
  expect(pay).toHaveBeenCalledTimes(2);
});

test("the model hears of a rejection, of a limit and of an amount that is no decimal", async () => {
  const { app, pay, run, answers } = await desk("200", "9000", "-5");
  await app.admin.decide(holdIn(await run({})).reviewId, { decision: "reject", reason: "It was replaced" });
  expect(await answers()).toEqual([
    expect.stringMatching(/approval-denied.*It was replaced/),
    expect.stringMatching(/limit-exceeded.*Do not split it/),
    expect.stringMatching(/invalid-request.*not negative/),
  ]);
  expect(pay).not.toHaveBeenCalled();
});
