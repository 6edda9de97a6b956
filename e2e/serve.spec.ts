import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { expect, test } from "./support";
import { runStemma } from "./support/command";

test("the printed link signs a browser in", async ({ startServer, page }) => {
  const server = await startServer({ env: { STEMMA_ADMIN_TOKEN: "" } });
  await page.goto(/Sign in: (\S+)/.exec(server.output())[1]);
  const answer = await page.request.get(`${server.url}/api/v1/whoami`);
  expect(await answer.json()).toMatchObject({ role: "admin" });
});

test("health is open to all, and names the database", async ({ api }) => {
  expect(await api.as(null).get("/health")).toMatchObject({ status: "ok", database: "sqlite" });
});

test("a path that cannot be decoded is a bad request", async ({ api }) => {
  expect(await api.send("GET", "/incarnations/%zz")).toMatchObject({ status: 400, body: { code: "invalid-request" } });
});

test("a large answer is compressed, and a trailing slash is redirected", async ({ server }) => {
  const { headers, url } = await fetch(`${server.url}/api/v1/openapi.json/`);
  expect([url, headers.get("content-encoding")]).toEqual([`${server.url}/api/v1/openapi.json`, "gzip"]);
});

test("a chunked body over the limit is refused, and the client's next request is answered", async ({ server }) => {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const headers = { authorization: `Bearer ${server.token}`, "content-type": "application/json" };
  async function statusOf(method: string, path: string, chunks: string[]) {
    const sent = request(`${server.url}/api/v1${path}`, { method, headers, agent });
    for (const chunk of chunks) sent.write(chunk);
    const [response] = await once(sent.end(), "response");
    await once(response.resume(), "end");
    return response.statusCode;
  }
  expect(await statusOf("POST", "/operations", Array(48).fill(" ".repeat(65_536)))).toBe(413);
  expect(await statusOf("GET", "/whoami", [])).toBe(200);
  agent.destroy();
});

test("a start that cannot work says why in one line", async ({ server, scratchDir }) => {
  writeFileSync(join(scratchDir, "stemma.db"), "These are notes, and long enough to be taken for a header.".repeat(9));
  const cases = [
    [{ PORT: "eighty" }, /PORT: must be a whole number/],
    [{ PORT: new URL(server.url).port }, /Port \d+ is in use/],
    [{ DATABASE_URL: "mysql://db" }, /DATABASE_URL: must start with postgres/],
    [{ STEMMA_ADMIN_TOKEN: "short" }, /STEMMA_ADMIN_TOKEN must be at least/],
    [{}, /Cannot open the store .*stemma\.db.*not a database/],
  ];
  for (const [env, message] of cases) {
    const { code, stderr } = await runStemma(["serve"], { env: { PORT: "0", STEMMA_DATA_DIR: scratchDir, ...env } });
    expect({ code, lines: stderr.trim().split("\n") }).toEqual({ code: 1, lines: [expect.stringMatching(message)] });
  }
});

test("requests are counted and logged by route, with no secret or user's text", async ({ startServer }) => {
  const server = await startServer({ env: { STEMMA_LOG_LEVEL: "debug" } });
  const { token } = await server.api.post("/tokens", { name: "prometheus", role: "viewer" });
  await server.api.send("DELETE", "/tokens/private-words");
  expect((await server.api.as(null).send("GET", "/metrics")).status).toBe(401);

  const metrics = await server.api.as(token).get("/metrics");
  expect(metrics).toContain(
    'stemma_request_duration_seconds_count{method="DELETE",route="/tokens/{id}",status="404"} 1',
  );
  expect(metrics).toContain('stemma_refusals_total{code="not-found"} 1');
  expect(metrics).toContain('stemma_refusals_total{code="possible-repeat"} 0');
  expect(metrics).not.toMatch(/^# TYPE \w+_total gauge$/m);

  await server.stop();
  const lines = server
    .output()
    .split("\n")
    .filter((line) => line.startsWith("{"));
  expect(lines.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ level: "info", route: "/tokens/{id}", status: 404, code: "not-found" }),
  );
  for (const secret of [server.token, token, "private-words"]) expect(server.output() + metrics).not.toContain(secret);
});

test("shutdown finishes a request that is still arriving", async ({ startServer }) => {
  const server = await startServer();
  const headers = {
    authorization: `Bearer ${server.token}`,
    "content-type": "application/json",
    expect: "100-continue",
  };
  const slow = request(`${server.url}/api/v1/tokens`, { method: "POST", headers });
  await once(slow, "continue");

  const stopped = server.stop("SIGTERM");
  await expect.poll(server.output).toContain("Finishing the requests under way");
  slow.end(JSON.stringify({ name: "late", role: "viewer" }));

  const [response] = await once(slow, "response");
  expect(response.resume().statusCode).toBe(201);
  expect(await stopped).toBe(0);
});
