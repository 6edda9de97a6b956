import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Stemma } from "../lib/client";
import { Repository } from "../lib/importers/git/testing/repository";
import { expect, type Server, STEMMA, test as base } from "./support";
import { runStemma } from "./support/command";

type Session = Awaited<ReturnType<typeof connect>>;

async function connect(env: Record<string, string>, flags: string[]) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [STEMMA, "mcp", ...flags], env }));

  async function send(name: string, input: Record<string, unknown>, isError: boolean) {
    const result = await client.callTool({ name, arguments: input });
    const { text } = result.content[0] as { text: string };
    expect(Boolean(result.isError), text).toBe(isError);
    return result.structuredContent ?? text;
  }
  return {
    client,
    call: (name: string, input = {}) => send(name, input, false),
    refusal: (name: string, input = {}) => send(name, input, true),
  };
}

const test = base.extend<{ mcp(token: string, flags?: string[], url?: string): Promise<Session> }>({
  mcp: async ({ server, scratchDir }, provide) => {
    const sessions: Session[] = [];
    await provide(async (token, flags = [], url = server.url) => {
      const session = await connect({ STEMMA_URL: url, STEMMA_TOKEN: token, STEMMA_DATA_DIR: scratchDir }, flags);
      sessions.push(session);
      return session;
    });
    await Promise.all(sessions.map(({ client }) => client.close()));
  },
});

const identity = {
  text: "You are the refunds desk.\r\n",
  author: "Support",
  constraints: [{ id: "cap", text: "500" }],
};
const promise = { id: "refund", creditor: "customer 1042", terms: "Refund 40 EUR" };
const refund = { key: "refund-1042", action: "payments.refund", target: "order/1042" };

async function activate(server: Server) {
  const child = { name: "Refunds", transcriptId: crypto.randomUUID() };
  const agent = await new Stemma(server).activate({ child, sponsor: "Support", scopes: ["payments.*"], identity });
  return { agent, credential: await agent.issueCredential(), ...child };
}

test("an agent learns who it is, promises, prefers and passes the gate", async ({ server, mcp }) => {
  const { agent, credential, transcriptId } = await activate(server);
  const { call, refusal } = await mcp(credential);

  expect(await call("whoami")).toMatchObject({ incarnationId: agent.id, transcriptId, status: "active" });
  expect(await call("preamble")).toContain(identity.text);
  expect((await agent.manifest()).preamble).toMatchObject({ identityVersion: 1 });

  for (const id of ["refund", "call", "voucher"]) await call("make_promise", { ...promise, id });
  await call("discharge_promise", { id: "call", evidence: "Called at noon" });
  await call("violate_promise", { id: "voucher", reason: "None left" });
  await call("assert_preference", { proposition: "tone", value: { formal: true }, reason: "They asked" });
  expect(await call("duties")).toMatchObject({ promises: [promise], preferences: [{ values: [{ formal: true }] }] });

  const paying = { ...refund, discharges: "refund" };
  expect(await call("begin_effect", paying)).toMatchObject({ decision: "proceed" });
  expect(await refusal("begin_effect", paying)).toContain("effect-unconfirmed");
  await call("confirm_effect", { key: refund.key, receipt: "re_1" });
  expect(await call("begin_effect", paying)).toMatchObject({ decision: "done", effect: { receipt: "re_1" } });
  expect(await refusal("begin_effect", { ...refund, key: "made-up" })).toContain("possible-repeat");
  expect(await call("duties")).toMatchObject({ promises: [] });

  expect(await refusal("make_promise", { id: "x" })).toContain("creditor");
  expect(await refusal("hand_off", { scope_state: "", identity_block: "Anything goes" })).toContain("identity_block");
});

test("after a handoff it goes on as the child, and so does a restart", async ({ server, mcp, scratchDir }) => {
  const { agent, credential } = await activate(server);
  const first = await mcp(credential);
  await first.call("make_promise", promise);
  const log = [{ constraint: "cap", result: "upheld" }];
  await first.call("hand_off", { scope_state: "Order 1042 is next", constraint_compliance_log: log });

  const child = await agent.current();
  expect(child.id).not.toBe(agent.id);
  expect((await child.manifest()).preamble).toBeNull();
  expect(await first.call("whoami")).toMatchObject({ incarnationId: child.id, status: "active" });
  expect(await first.call("preamble")).toContain("Order 1042 is next");
  await first.call("hand_off", { scope_state: "Still next", name: "Night shift" });
  await first.client.close();

  const second = await mcp(credential);
  expect(await second.call("whoami")).toMatchObject({ name: "Night shift", status: "active" });
  expect(await second.call("discharge_promise", { id: "refund", evidence: "Paid" })).toMatchObject({
    status: "discharged",
  });
  const saved = readdirSync(join(scratchDir, "mcp")).map(
    (name) => statSync(join(scratchDir, "mcp", name)).mode & 0o777,
  );
  expect(saved).toEqual([0o600]);
});

test("a commit made with the first credential goes to the session that it handed off to", async ({
  server,
  mcp,
  scratchDir,
}) => {
  const { agent, credential } = await activate(server);
  await (await mcp(credential)).call("hand_off", { scope_state: "Next", transcriptId: "second-session" });
  const repository = new Repository(scratchDir);
  Object.assign(repository.env, { STEMMA_URL: server.url, STEMMA_TOKEN: credential, STEMMA_DATA_DIR: scratchDir });
  await runStemma(["connect", "git"], { cwd: repository.folder, env: repository.env });
  repository.commit("Round totals");

  expect(repository.git("log", "--format=%B")).toContain("Agent-Session: second-session");
  expect((await (await agent.current()).manifest()).effects).toMatchObject([{ action: "git.commit" }]);
});

test("only the session that got the permit may call its act absent during the lease", async ({ server, mcp }) => {
  const { credential } = await activate(server);
  const [acting, other] = [await mcp(credential), await mcp(credential)];
  await acting.call("begin_effect", refund);
  const absent = { key: refund.key, attempt: 1, outcome: "absent", evidence: "The bank has no such refund" };
  expect(await other.refusal("read_back_effect", absent)).toContain("effect-in-flight");
  expect(await acting.call("read_back_effect", absent)).toMatchObject({ status: "absent" });
});

test("a credential does not follow an operator's reset, but an operator's token does", async ({ server, mcp }) => {
  const { agent, credential } = await activate(server);
  const own = await mcp(credential);
  await own.call("begin_effect", refund);
  const restored = await agent.reset();
  expect(await own.refusal("make_promise", promise)).toContain(restored.id);
  expect(await own.call("confirm_effect", { key: refund.key, receipt: 1 })).toMatchObject({ status: "confirmed" });

  const operated = await mcp(server.token, ["--incarnation", agent.id]);
  expect(await operated.call("whoami")).toMatchObject({ incarnationId: restored.id });
});

test("with no credential, a model cannot speak as an activated agent", async ({ server, mcp }) => {
  const { agent } = await activate(server);
  const { client, refusal } = await mcp(server.token);
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain("hand_off");
  expect(await refusal("begin_effect", { incarnation: agent.id, ...refund })).toContain("its credential");
  expect((await agent.manifest()).effects).toEqual([]);
});

test("beside Claude Code's hooks, a promise goes to the session that the preamble names", async ({
  server,
  mcp,
  scratchDir,
}) => {
  const session_id = crypto.randomUUID();
  const transcript_path = join(scratchDir, `${session_id}.jsonl`);
  const input = JSON.stringify({
    hook_event_name: "SessionStart",
    source: "startup",
    session_id,
    transcript_path,
    cwd: scratchDir,
  });
  const env = { HOME: scratchDir, CLAUDE_PROJECT_DIR: scratchDir };
  const { stdout } = await server.stemma(["hook", "claude-code"], { input, cwd: scratchDir, env });
  const incarnation = /incarnation id is ([^,]+),/.exec(stdout)?.[1];

  const { call } = await mcp(server.token);
  await call("make_promise", { incarnation, ...promise });
  expect(await server.api.get(`/incarnations/${incarnation}`)).toMatchObject({
    transcriptId: session_id,
    commitments: [promise],
  });
});

test("with Stemma down it still starts, and the gate says no", async ({ startServer, mcp }) => {
  const stopped = await startServer();
  const { credential } = await activate(stopped);
  await stopped.stop();
  const { client, refusal } = await mcp(credential, [], stopped.url);
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("begin_effect");
  expect(await refusal("begin_effect", refund)).toContain("Cannot reach Stemma");
});

test("a model is told to wait for an approval, and is stopped at a limit", async ({ server, mcp }) => {
  const { agent, credential } = await activate(server);
  await server.api.post(`/lineages/${agent.id}/policy`, {
    acts: [{ action: "*", unit: "EUR", approveAbove: "100", max: "500" }],
  });
  const { call, refusal } = await mcp(credential);
  const of = (value: string) => ({
    ...refund,
    amount: { value, unit: "EUR" },
    for: "customer 1042",
    summary: "It broke",
  });

  expect(await refusal("begin_effect", of("9000"))).toContain("limit-exceeded");
  expect(await refusal("begin_effect", of("1,50"))).toContain("must be a decimal");
  const { decision, reviewId } = await call("begin_effect", of("200"));
  expect(decision).toBe("wait");
  const { plan, act } = await server.api.get(`/reviews/${reviewId}`);
  expect(act).toMatchObject({ for: "customer 1042", summary: "It broke" });
  await server.api.post(`/reviews/${reviewId}/decision`, { decision: "approve", basis: plan.basis, reason: "fine" });
  expect(await call("begin_effect", of("200"))).toMatchObject({ decision: "proceed" });
});
