import { InMemoryTransport } from "@modelcontextprotocol/server";
import { expect, onTestFinished, vi } from "vitest";
import { FleetClient } from "@/lib/runtimes/fleet-client";
import { newFleet } from "@/lib/runtimes/testing/fleet";
import { Gatekeeper } from "../gatekeeper";
import { Relay } from "../relay";
import { Upstream } from "../upstream";

export const STATELESS = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
};
export const REFUND = { action: "payments.refund", target: "order/{order}" };
export const saying = (text, more = {}) => ({ content: [{ type: "text", text }], ...more });
export const repeating = (text) => ({
  content: [text, expect.stringContaining("was not done again")].map((text) => ({ type: "text", text })),
});
export const textOf = (answer) => answer.result.content[0].text;
export const until = (check) => vi.waitUntil(check, { timeout: 20_000, interval: 5 });

/**
 * A relay between a host and a server that the test plays, message by message. `server.on` has a handler for each
 * method, which returns the answer's `result` or `error`, or nothing to stay silent.
 */
export async function scripted({
  rules = { refund: REFUND },
  policy = undefined,
  approvalWaitMs = 0,
  tools = [],
} = {}) {
  const fleet = await newFleet({ scopes: ["payments.*", "mcp.*"], policy });
  const said = vi.spyOn(console, "error").mockImplementation(() => {});
  const [hostEnd, forHost] = InMemoryTransport.createLinkedPair();
  const [forServer, serverEnd] = InMemoryTransport.createLinkedPair();

  const server = {
    got: [],
    calls: () => server.got.filter(({ method }) => method === "tools/call"),
    send: (message) => serverEnd.send({ jsonrpc: "2.0", ...message }),
    die: () => serverEnd.close(),
    on: {
      "tools/list": () => ({ result: { tools } }),
      "tools/call": () => ({ result: saying(`done ${server.calls().length}`) }),
    },
  };
  serverEnd.onmessage = async (message) => {
    server.got.push(message);
    const answer = await server.on[message.method]?.(message.params);
    if (answer) await server.send({ id: message.id, ...answer });
  };

  let lastId = 0;
  const host = {
    got: [],
    send: (message) => hostEnd.send({ jsonrpc: "2.0", ...message }),
    answerTo: (id) => until(() => host.got.find((message) => message.id === id && !message.method)),
    async ask(method, params) {
      const id = ++lastId;
      await host.send({ id, method, params });
      return host.answerTo(id);
    },
    call: (name, input = {}, more = {}) => host.ask("tools/call", { name, arguments: input, ...more }),
  };
  hostEnd.onmessage = (message) => host.got.push(message);

  const settings = { rules: new Map(Object.entries(rules)), conversation: "t", approvalWaitMs };
  const gatekeeper = new Gatekeeper({ ...settings, fleet: new FleetClient(fleet.options) });
  const relay = new Relay(forHost, await Upstream.open(forServer), gatekeeper);
  onTestFinished(() => relay.stop().finally(() => said.mockRestore()));
  const statuses = async (conversation = "t") => (await fleet.effects(conversation)).map(({ status }) => status);
  return { fleet, host, server, relay, statuses };
}
