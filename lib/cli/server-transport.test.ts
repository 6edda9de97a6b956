import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { ensureAdminToken } from "../auth/admin-token";
import { publishLocalAddress } from "../local-address";
import { listen } from "../server/http-server";
import { serverAddress } from "./server-address";
import { serverTransport } from "./server-transport";

beforeEach(() => {
  vi.stubEnv("STEMMA_DATA_DIR", mkdtempSync(join(tmpdir(), "stemma-test-")));
  for (const name of ["STEMMA_URL", "STEMMA_TOKEN", "STEMMA_ADMIN_TOKEN"]) vi.stubEnv(name, "");
});

afterEach(() => {
  rmSync(process.env.STEMMA_DATA_DIR, { recursive: true });
  vi.unstubAllEnvs();
});

async function answering(status, type, body) {
  const http = await listen("127.0.0.1", 0, (_, response) =>
    response.writeHead(status, { "content-type": type }).end(body),
  );
  onTestFinished(() => http.drain(0));
  return { http, api: serverTransport({ address: { url: `http://127.0.0.1:${http.port}`, token: "token" } }) };
}

test("with no settings it finds the local server, on whatever port, and its admin token", () => {
  expect(serverAddress()).toEqual({ url: "http://127.0.0.1:3000", token: undefined });
  const token = ensureAdminToken();
  publishLocalAddress("http://127.0.0.1:8080");
  expect(serverAddress()).toEqual({ url: "http://127.0.0.1:8080", token });
});

test("the local admin token is not offered to another machine", () => {
  ensureAdminToken();
  vi.stubEnv("STEMMA_URL", "https://stemma.example.com/api/v1/");
  expect(serverAddress()).toEqual({ url: "https://stemma.example.com", token: undefined });
});

test("a bad address is named", () => {
  vi.stubEnv("STEMMA_URL", "localhost:3000");
  expect(serverAddress).toThrow("STEMMA_URL: must be an address");
});

test("a refusal keeps the server's words and code", async () => {
  const { api } = await answering(409, "application/problem+json", '{"code":"duplicate-id","detail":"Pick another."}');
  await expect(api.call("POST /operations", { body: {} })).rejects.toMatchObject({
    message: "Pick another. (duplicate-id)",
    code: "duplicate-id",
    status: 409,
  });
});

test("a token that is refused keeps the server's reason", async () => {
  const { api } = await answering(401, "application/problem+json", '{"code":"unauthenticated","detail":"It expired."}');
  await expect(api.call("GET /whoami")).rejects.toThrow(/refused the token\. It expired\..*STEMMA_TOKEN/);
});

test.each([200, 404])("another program that answers %i is not taken for Stemma", async (status) => {
  const { api } = await answering(status, "text/html", "<h1>Hello</h1>");
  await expect(api.call("GET /whoami")).rejects.toThrow("not as Stemma does");
});

test("a stopped server gets advice on starting it", async () => {
  const { http, api } = await answering(200, "application/json", "{}");
  await http.drain(0);
  await expect(api.call("GET /whoami")).rejects.toThrow(/Cannot reach Stemma .*ECONNREFUSED.*stemma serve/);
});
