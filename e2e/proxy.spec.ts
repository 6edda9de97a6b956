import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { expect, STEMMA, test as base } from "./support";
import { environmentWith } from "./support/command";

const BANK_FILE = fileURLToPath(new URL("../lib/integrations/proxy/testing/bank.mjs", import.meta.url));
const BANK = ["--", process.execPath, BANK_FILE, "stdio"];

const test = base.extend({
  fleet: async ({ api }, provide) => {
    const id = `fleet-${crypto.randomUUID()}`;
    await api.post("/fleets", { id, name: "Refunds", sponsor: "support", scopes: ["mcp.*"] });
    const { token } = await api.post("/tokens", { name: id, role: "operator", fleet: id });
    const statuses = async () => (await api.get(`/effects?fleet=${id}`)).items.map(({ status }) => status).sort();
    await provide({ id, token, statuses });
  },

  /** Starts the command, as a host that reads each line of its output as JSON. */
  start: async ({ server, fleet, scratchDir }, provide) => {
    const children = [];
    await provide(async (...flags) => {
      const env = environmentWith({ STEMMA_URL: server.url, STEMMA_TOKEN: fleet.token });
      const args = [STEMMA, "proxy", "--fleet", fleet.id, ...flags, ...BANK];
      const child = spawn(process.execPath, args, { env, cwd: scratchDir });
      children.push(child);
      const exit = once(child, "exit").then(([code]) => code);
      const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
      const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
      async function ask(method, params) {
        send({ id: crypto.randomUUID(), method, params });
        return JSON.parse((await lines.next()).value);
      }
      const clientInfo = { name: "host", version: "1" };
      await ask("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo });
      send({ method: "notifications/initialized" });
      const call = (name, input = {}) => ask("tools/call", { name, arguments: input, _meta: { progressToken: 1 } });
      return { child, exit, call, state: async () => JSON.parse((await call("state")).result.content[0].text) };
    });
    for (const child of children) child.kill();
  },
});

test("--init writes rules once, with which a refund is paid once across restarts", async ({
  server,
  scratchDir: cwd,
  start,
  fleet,
}) => {
  const path = join(cwd, "rules.json");
  expect(await server.stemma(["proxy", "--init", ...BANK], { cwd })).toMatchObject({ code: 0, stdout: "" });
  const written = readFileSync(path, "utf8");
  expect(JSON.parse(written).tools).toMatchObject({ state: { pass: true }, refund: { target: "order={order}" } });
  const again = await server.stemma(["proxy", "--init", ...BANK], { cwd });
  expect([again.code, again.stderr]).toEqual([1, expect.stringContaining("rules.json exists already")]);
  expect(readFileSync(path, "utf8")).toBe(written);

  for (const payments of [1, 0]) {
    const { child, exit, call, state } = await start("--rules", path, "--conversation", "t");
    expect((await call("refund", { order: 7 })).result.structuredContent).toEqual({ payment: 1 });
    expect(await state()).toMatchObject({ payments, variables: [] });
    child.stdin.end();
    expect(await exit).toBe(0);
  }
  expect(await fleet.statuses()).toEqual(["confirmed"]);
});

test("what cannot work is refused at the start", async ({ server, fleet, scratchDir: cwd }) => {
  writeFileSync(join(cwd, "bad.json"), JSON.stringify({ tools: { refund: { target: "{id}" } } }));
  for (const [args, words] of [
    [["--fleet", fleet.id, "--rules", "bad.json", ...BANK], "bad.json: 'tools.refund.target' names {id}"],
    [["--fleet", "none", ...BANK], "Cannot use the fleet 'none'"],
    [["--fleet", fleet.id, "--", join(cwd, "none")], "Cannot start the server"],
  ]) {
    const expected = { code: 1, stdout: "", stderr: expect.stringContaining(words) };
    expect(await server.stemma(["proxy", ...args], { cwd })).toEqual(expected);
  }
});

test("a rule for an action outside the fleet's ceiling is warned of at the start", async ({ start, scratchDir }) => {
  writeFileSync(join(scratchDir, "rules.json"), JSON.stringify({ tools: { refund: { action: "payments.refund" } } }));
  const { child } = await start("--rules", "rules.json");
  expect(String(await once(child.stderr, "data"))).toContain("may not do payments.refund");
});

test("a signal during a call answers the host, and stops the server", async ({ start, fleet }) => {
  const { child, exit, call, state } = await start();
  const { pid } = await state();
  expect((await call("stall", { order: 1 })).method).toBe("notifications/progress");
  const lastWords = once(child.stdout, "data");
  child.kill("SIGTERM");
  expect(String(await lastWords)).toContain("Stemma: effect-unconfirmed");
  expect([await exit, await fleet.statuses()]).toEqual([0, ["unconfirmed"]]);
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("a server's death ends the proxy, though its output is still held open", async ({ start, fleet, page }) => {
  const { exit, call } = await start();
  expect((await call("crash")).result.isError).toBe(true);
  expect([await exit, await fleet.statuses()]).toEqual([1, ["unconfirmed"]]);

  await page.goto(`/fleets/${fleet.id}`);
  await page.getByRole("button", { name: "Record a check" }).click();
  await expect(page.getByRole("dialog")).toContainText("The MCP server stopped before it answered.");
});
