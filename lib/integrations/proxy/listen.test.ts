import { once } from "node:events";
import { createServer, request } from "node:http";
import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { newFleet } from "@/lib/runtimes/testing/fleet";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { listen } from "./listen";
import { prepareProxy } from "./run";
import { surveyTools } from "./survey";
import { bank } from "./testing/bank.mjs";
import { STATELESS, until } from "./testing/scripted";

useScratchDatabase();
afterEach(() => void vi.unstubAllEnvs());

const BANK = [process.execPath, fileURLToPath(new URL("testing/bank.mjs", import.meta.url)), "stdio"];
const NEVER = new AbortController().signal;

/** The bank over HTTP, behind a bearer token. `instead` answers in its place while it is set. */
async function bankAtUrl({ onlyStateless = false } = {}) {
  const stateless = createMcpHandler(bank, { legacy: "reject" });
  const sessions = new Map();
  async function serve(request, { outgoing }) {
    if (request.headers.get("authorization") !== "Bearer bank") return new Response(null, { status: 401 });
    if (site.instead && request.method === "POST") return site.instead(outgoing);
    if (onlyStateless || !(await isLegacyRequest(request))) return stateless.fetch(request);
    const known = sessions.get(request.headers.get("mcp-session-id"));
    if (known) return known.handleRequest(request);
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (id) => sessions.set(id, transport),
      onsessionclosed: (id) => sessions.delete(id),
    });
    await bank().connect(transport);
    return transport.handleRequest(request);
  }
  const server = createServer(getRequestListener(serve, { overrideGlobalObjects: false })).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  vi.stubEnv("BANK_AUTHORIZATION", "Bearer bank");
  const flags = { url: `http://127.0.0.1:${server.address().port}`, headerEnv: ["Authorization=BANK_AUTHORIZATION"] };
  const site = { flags, sessions, instead: undefined };
  return site;
}

async function listening(site, token = undefined) {
  const fleet = await newFleet({ scopes: ["mcp.*"] });
  const flags = { fleet: fleet.id, conversation: "t", approvalWait: "0", ...site?.flags };
  const connect = await prepareProxy(site ? [] : BANK, flags, fleet.options, NEVER);
  const { url, close } = await listen({ hostname: "127.0.0.1", port: 0, token }, connect);
  onTestFinished(close);

  async function host(mode) {
    const capabilities = { elicitation: {}, sampling: {} };
    const client = new Client({ name: "host", version: "1" }, { capabilities, versionNegotiation: { mode } });
    client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: {} }));
    const content = { type: "text", text: "Goodbye" };
    client.setRequestHandler("sampling/createMessage", () => ({ role: "assistant", model: "m", content }));
    const transport = new StreamableHTTPClientTransport(new URL(url));
    await client.connect(transport);
    onTestFinished(() => client.close());
    const call = (name, input = {}, options = {}) => client.callTool({ name, arguments: input }, options);
    const text = async (name, input = {}) => (await call(name, input)).content[0].text;
    return { client, transport, call, text, state: async () => JSON.parse(await text("state")) };
  }
  const statuses = async () => (await fleet.effects()).map(({ action, status }) => `${action} ${status}`).sort();
  return { url, host, statuses };
}

test.each([
  ["legacy", "a process"],
  ["legacy", "a URL"],
  ["auto", "a process"],
  ["auto", "a URL"],
])("the SDK's host (%s) and server (%s) work through the proxy", async (mode, kind) => {
  const { host, statuses } = await listening(kind === "a URL" ? await bankAtUrl() : undefined);
  const { client, call, text, state } = await host(mode);
  expect(client.getNegotiatedProtocolVersion()).toBe(mode === "auto" ? "2026-07-28" : "2025-11-25");
  const before = await state();
  await client.listTools();
  const refund = async () => (await call("refund", { order: 1, region: "Zürich" })).structuredContent.payment;
  expect([await refund(), await refund()]).toEqual([before.payments + 1, before.payments + 1]);
  expect(await text("close_account")).toBe("accept: Goodbye");

  const cancel = new AbortController();
  const onprogress = ({ progress }) => cancel.abort(`at ${progress}`);
  await expect(call("stall", { order: 4 }, { signal: cancel.signal, onprogress })).rejects.toThrow("at 4");
  await until(async () => (await state()).cancellations > before.cancellations);
  expect(await statuses()).toEqual(["mcp.close_account confirmed", "mcp.refund confirmed", "mcp.stall unconfirmed"]);
});

test("hosts without a session share a process, and each gets its own progress and subscription", async () => {
  vi.stubEnv("STEMMA_TOKEN", "secret");
  vi.stubEnv("BANK_KEY", "its own");
  const { host } = await listening();
  const hosts = [await host("auto"), await host("auto")];
  const cancel = new AbortController();
  const heard = [[], []];
  const calls = hosts.map(({ call }, order) =>
    call("stall", { order }, { signal: cancel.signal, onprogress: ({ progress }) => heard[order].push(progress) }),
  );
  await until(() => heard.flat().length === 2);
  cancel.abort();
  await Promise.allSettled(calls);
  expect(heard).toEqual([[0], [1]]);

  const changed = vi.fn();
  hosts[0].client.setNotificationHandler("notifications/tools/list_changed", changed);
  await hosts[0].client.listen({ toolsListChanged: true });
  await hosts[1].call("add_tool");
  await until(() => changed.mock.calls.length > 0);

  const { pid, variables } = await hosts[0].state();
  expect([pid, variables]).toEqual([(await hosts[1].state()).pid, ["BANK_KEY"]]);
  expect(await hosts[0].text("crash")).toMatch(/^Stemma: effect-unconfirmed/);
  await until(() =>
    hosts[1].state().then(
      (state) => state.pid !== pid,
      () => false,
    ),
  );
});

test("each session has its own with the server, which ends with it", async () => {
  const site = await bankAtUrl();
  const { host } = await listening(site);
  const [first, second] = [await host("legacy"), await host("legacy")];
  expect(site.sessions.size).toBe(2);
  await first.transport.terminateSession();
  await until(() => site.sessions.size === 1);
  site.instead = () => new Response(null, { status: 404 });
  await expect(second.client.ping()).rejects.toThrow("HTTP 404");
  await vi.waitFor(() => expect(second.client.ping()).rejects.toThrow("That session has ended"));
});

test.each([
  ["a refused token", () => new Response(null, { status: 401 }), /Check the credentials/, "absent"],
  ["a gateway's error", () => new Response(null, { status: 502 }), /HTTP 502/, "unconfirmed"],
  ["an answer that never comes", () => new Response(null, { status: 202 }), /hung up/, "unconfirmed"],
  ["somebody else's answer", () => Response.json({ jsonrpc: "2.0", id: "x", result: {} }), /hung up/, "unconfirmed"],
  [
    "an empty stream",
    () => new Response("", { headers: { "content-type": "text/event-stream" } }),
    /hung up/,
    "unconfirmed",
  ],
  ["a cut connection", (outgoing) => (outgoing.destroy(), new Response()), /connection .* failed/, "unconfirmed"],
])("%s from a URL ends the call", async (_, instead, words, status) => {
  const site = await bankAtUrl();
  const { host, statuses } = await listening(site);
  const { text, state } = await host("legacy");
  await state();
  site.instead = instead;
  expect(await text("refund", { order: 1 }).catch(String)).toMatch(words);
  expect(await statuses()).toEqual([`mcp.refund ${status}`]);
});

test("the tools of a server that takes no handshake are listed at the start", async () => {
  const { flags } = await bankAtUrl({ onlyStateless: true });
  const place = { url: new URL(flags.url), headers: new Headers({ authorization: "Bearer bank" }) };
  expect([...(await surveyTools(place, NEVER)).keys()]).toContain("refund");
  await expect(surveyTools({ ...place, headers: new Headers() }, NEVER)).rejects.toThrow("HTTP 401");
});

/** Not `fetch`, which sets Host itself. */
async function statusOf(url, headers, body = undefined) {
  const usual = {
    "content-type": "application/json",
    "mcp-protocol-version": "2026-07-28",
    "mcp-method": "tools/call",
  };
  const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "state", _meta: STATELESS } };
  const sent = request(url, { method: "POST", headers: { ...usual, ...headers } }).end(body ?? JSON.stringify(call));
  const [response] = await once(sent, "response");
  return response.resume().statusCode;
}

test("it turns away other sites' pages, and what is malformed", async () => {
  const { url } = await listening(await bankAtUrl());
  expect(await statusOf(url, { origin: "http://localhost:5173", "mcp-name": "state" })).toBe(200);
  expect(await statusOf(url, { origin: "https://example.com" })).toBe(403);
  expect(await statusOf(url, { host: "example.com" })).toBe(403);
  expect(await statusOf(url, { "mcp-name": "refund" })).toBe(400);
  expect(await statusOf(url, { "content-type": "text/plain" })).toBe(415);
  expect(await statusOf(url, {}, "{")).toBe(400);
  const unknown = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "x/y", params: { _meta: STATELESS } });
  expect(await statusOf(url, { "mcp-method": "x/y" }, unknown)).toBe(404);
  expect(await statusOf(`${url}/other`, {})).toBe(404);
});

test("sessions that hosts have left behind make room for new ones, and one in use stays", async () => {
  const site = await bankAtUrl();
  const { url, host } = await listening(site);
  const { client } = await host("legacy");
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "host", version: "1" } };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params });
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  for (let opened = 0; opened < 102; opened++)
    expect(await (await fetch(url, { method: "POST", headers, body })).text()).toContain('"bank"');
  await until(() => site.sessions.size === 100);
  expect(await client.ping()).toEqual({});
});

test("with a token, a host must show it, under any name", async () => {
  const { url } = await listening(await bankAtUrl(), "0123456789abcdef");
  expect(await statusOf(url, {})).toBe(401);
  expect(await statusOf(url, { authorization: "Bearer another" })).toBe(401);
  expect(await statusOf(url, { authorization: "Bearer 0123456789abcdef", host: "proxy.example.com" })).toBe(200);
});
