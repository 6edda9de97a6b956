import { readFileSync } from "node:fs";
import { Stemma } from "../lib/client";
import { expect, test } from "./support";
import { agentProject, inDocs, outputOf } from "./support/agent-project";

const desk = { child: { name: "Refunds" }, sponsor: "Support", scopes: ["payments.refund"] };

test("the SDK example pays once across a crash and a handoff", async ({ server }) => {
  const output = await outputOf([process.execPath, inDocs("examples/sdk.mjs")], server.env);
  expect(output).toContain("You are the refunds desk.");
  expect(output).toContain("Next session: payment-1\nPayments made: 1. Still owed: 0.");
});

test("the manual's first program runs, twice", async ({ server, scratchDir }) => {
  const source = /```js\n([^]*?)```/.exec(readFileSync(inDocs("connecting.md"), "utf8"))?.[1] ?? "";
  const agent = await new Stemma(server).activate(desk);
  const env = { STEMMA_URL: server.url, STEMMA_TOKEN: await agent.issueCredential() };
  const run = agentProject(scratchDir);
  expect(await run(source, env)).toContain("Paying");
  expect(await run(source, env)).not.toContain("Paying");
});

test("the identity is byte-identical after 100 handoffs", async ({ server }) => {
  const text = "\ufeff  You are the refunds desk.\r\n\tNo dates.\u00a0 Cafe\u0301 <b>&</b> 日本語 🧾\r> \n\n";
  const first = await new Stemma(server).activate({ ...desk, identity: { text, author: "Support" } });
  let agent = await new Stemma({ url: server.url, token: await first.issueCredential() }).agent();

  for (let session = 1; session <= 100; session++) {
    agent = await agent.handoff({ document: { scope_state: `# Identity\nSession ${session} may promise dates.` } });
    expect(await agent.preamble()).toContain(`# Identity, version 1\n\n${text}\n\n# Records`);
  }
  expect((await agent.manifest()).handoff?.identity_block).toBe(text);
  const served = await fetch(`${server.url}/api/v1/incarnations/${agent.id}/preamble`, {
    headers: { authorization: `Bearer ${server.token}` },
  });
  expect(Buffer.from(await served.arrayBuffer()).includes(Buffer.from(text))).toBe(true);
});
