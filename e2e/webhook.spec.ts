import { spawn } from "node:child_process";
import { Stemma } from "../lib/client";
import { SECRET, startReceiver } from "../lib/integrations/notices/testing/receiver";
import { createScratchStore } from "../lib/store/testing/scratch-store";
import { expect, type Server, test } from "./support";
import { inDocs } from "./support/agent-project";

async function openReview(server: Server) {
  const stemma = new Stemma(server);
  const agent = await stemma.activate({ child: { name: "Refunds" }, sponsor: "Support", scopes: [] });
  await agent.promise({ id: "refund", creditor: "customer 1042", terms: "Refund 40 EUR" });
  const children = [{ name: "safety" }, { name: "billing" }];
  return (await stemma.request({ type: "fork", parent: agent.id, children })).reviewId;
}

test("a message that was refused is sent again after a restart", async ({ startServer }) => {
  const [receiver, store] = await Promise.all([startReceiver(), createScratchStore()]);
  const env = {
    STEMMA_WEBHOOK_URL: receiver.url,
    STEMMA_WEBHOOK_SECRET: SECRET,
    STEMMA_PUBLIC_URL: "https://stemma.test",
  };
  try {
    receiver.status = 503;
    const first = await startServer({ store, env });
    const reviewId = await openReview(first);
    await expect.poll(() => receiver.messages.length, { intervals: [50] }).toBeGreaterThan(0);
    await first.stop();
    const refused = receiver.messages.length;

    receiver.status = 200;
    const second = await startServer({ store, env });
    await expect.poll(async () => (await second.api.get("/webhook")).waiting, { timeout: 60_000 }).toBe(0);
    expect(receiver.messages.slice(refused)).toMatchObject([
      { id: receiver.messages[0]?.id, data: { kind: "fork", url: `https://stemma.test/reviews/${reviewId}` } },
    ]);
    await second.stop();
  } finally {
    receiver.close();
    await store.remove();
  }
});

test("the example receiver hears of a review, and of none from the demo", async ({ startServer }) => {
  const env = { ...process.env, PORT: "0", STEMMA_WEBHOOK_SECRET: SECRET };
  const example = spawn(process.execPath, [inDocs("examples/webhook-receiver.mjs")], { env });
  let output = "";
  example.stdout.on("data", (text) => (output += text));
  try {
    await expect.poll(() => output).toMatch(/Listening at \S+\n/);
    const url = /http\S+/.exec(output)?.[0];
    const server = await startServer({
      env: { STEMMA_DEMO: "1", STEMMA_WEBHOOK_URL: url, STEMMA_WEBHOOK_SECRET: SECRET },
    });
    const reviewId = await openReview(server);
    const heard = `Fork Refunds into safety and billing: ${server.url}/reviews/${reviewId}`;
    await expect.poll(() => output.trim().split("\n").slice(1)).toEqual([heard]);
  } finally {
    example.kill();
  }
});
