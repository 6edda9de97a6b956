import { describe, expect, test } from "vitest";
import { z } from "zod";
import { signInSchema } from "@/lib/api/schemas/people";
import { commandSchema } from "@/lib/contract/schema/commands";
import { postedOperationSchema } from "@/lib/contract/schema/operations";
import { json } from "@/lib/contract/schema/primitives";
import { log } from "@/lib/log";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { apiClient } from "../testing/api-client";
import { endpoint } from "./endpoint";
import { pageQuery, queryFlag } from "./paging";

useScratchDatabase();
log.level = "silent";

const echo = (path: `/${string}`, body: z.ZodType) =>
  endpoint({
    method: "POST",
    path,
    summary: "Echo",
    access: "viewer",
    query: pageQuery.extend({ dryRun: queryFlag.optional() }),
    body,
    answers: { 200: z.unknown() },
    handle: ({ params, query, body, idempotency }) => ({ status: 200, body: { params, query, body, idempotency } }),
  });

const failing = (path: `/${string}`, error: Error) =>
  endpoint({
    method: "GET",
    path,
    summary: "Fail",
    access: "public",
    answers: {},
    handle: () => Promise.reject(error),
  });

const api = apiClient({
  endpoints: [
    echo("/echo/{id}", json),
    echo("/echo/operation", postedOperationSchema),
    echo("/echo/command", commandSchema),
    echo("/echo/sign-in", signInSchema),
    failing("/fault", new Error("private words")),
    failing("/outage", Object.assign(new Error("full"), { code: "SQLITE_FULL" })),
    endpoint({
      method: "PUT",
      path: "/upload",
      summary: "Count bytes",
      access: "viewer",
      rawBody: ["application/octet-stream"],
      maxBodyBytes: 2 ** 21,
      answers: { 200: z.number() },
      handle: async ({ request }) => ({ status: 200, body: (await request.arrayBuffer()).byteLength }),
    }),
  ],
});

const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
const child = { name: "a" };

describe("routing", () => {
  test("decodes the path and the query", async () => {
    const answer = await api.post("/echo/a%2Fb%20%C3%A9?cursor=x+y%3D=&dryRun=true", 1);
    expect(answer).toMatchObject({ params: { id: "a/b é" }, query: { cursor: "x y==", limit: 100, dryRun: true } });
  });

  test("answers an unknown route and a wrong method with problem documents", async () => {
    const missing = await api.send("GET", "/nothing");
    expect(missing.headers.get("content-type")).toBe("application/problem+json");
    expect(missing.body).toMatchObject({ status: 404, title: "Not Found", code: "not-found" });
    const wrong = await api.send("DELETE", "/echo/1");
    expect([wrong.status, wrong.headers.get("allow")]).toEqual([405, "POST"]);
  });

  test("checks the sign-in before it reads the body", async () => {
    expect((await api.as(null).send("POST", "/echo/1", "{")).status).toBe(401);
  });

  test("keeps a fault's words from the caller, and tells an outage from a fault", async () => {
    const fault = await api.send("GET", "/fault");
    expect(fault.body.code).toBe("internal");
    expect(fault.text).not.toContain("private words");
    const outage = await api.send("GET", "/outage");
    expect([outage.status, outage.headers.get("retry-after")]).toEqual([503, "1"]);
  });
});

describe("bad input is refused with its field and cure", () => {
  test.each([
    ["/echo/1", '{"a":', /not valid JSON/],
    ["/echo/1", undefined, /^The body is required/],
    ["/echo/1", new Uint8Array([0x22, 0xc3, 0x28, 0x22]), /not valid UTF-8/],
    ["/echo/1", { a: ["x\0"] }, /^'a\[0\]' contains a NUL/],
    ["/echo/1", { a: { "k\0": 1 } }, /is a key that contains a NUL/],
    ["/echo/1", '{"a":"\\ud800"}', /^'a' contains half of a surrogate pair/],
    ["/echo/1", '{"a":1e999}', /^'a' is too large for a number/],
    ["/echo/1", nested(33), /nested more than 32 deep/],
    ["/echo/1", nested(400_000), /nested more than 32 deep/],
    ["/echo/a%00", 1, /^The path's 'id' contains a NUL/],
    ["/echo/%ED%A0%80", 1, /^The path's 'id' is not percent-encoded UTF-8/],
    ["/echo/1?cursor=%00", 1, /^'cursor' contains a NUL/],
    ["/echo/1?dryrun=true", 1, /^'dryrun' is not a known field.*dryRun/],
    ["/echo/1?dryRun=maybe", 1, /^'dryRun' must be true or false/],
    ["/echo/1?limit=1001", 1, /^'limit' must be a whole number from 1 to 1000/],
    ["/echo/1?cursor=a&cursor=b", 1, /^'cursor' must be text, not a list/],
    ["/echo/operation", [], /^The body must be an object, not a list/],
    ["/echo/operation", { type: "frok" }, /^'type' must be one of activate, copy, fork.*not 'frok'/],
    ["/echo/operation", {}, /^'type' is required, and must be one of activate/],
    ["/echo/operation", { type: "fork", parent: "p", children: [child] }, /^'children' must have at least 2 entries/],
    ["/echo/operation", { type: "fork", parent: "p", children: [child, {}] }, /^'children\[1\].name' is required/],
    ["/echo/operation", { type: "delegate", parent: "p", child, ruels: [] }, /^'ruels' is not a known field/],
    ["/echo/operation", { type: "delegate", parent: "p", child: { ...child, labels: { "a:b": "" } } }, /without ':'/],
    [
      "/echo/operation",
      { type: "merge", parents: ["a", "b"], child, authority: { mint: 1 } },
      /^'authority' must be {mint: /,
    ],
    ["/echo/operation", { type: "fork", parent: "p", children: "" }, /^'children' must be a list, not text\.$/],
    ["/echo/sign-in", { email: "risk@example.com" }, /^'password' is required\.$/],
    ["/echo/command", { type: "effect.confirm", key: "k" }, /^'receipt' is required/],
  ])("%s, case %#", async (path, body, detail) => {
    const answer = await api.send("POST", path, body);
    expect(answer.body).toMatchObject({ status: 400, code: "invalid-request", detail: expect.stringMatching(detail) });
  });
});

describe("bodies", () => {
  test("may reach the limits, but not pass them", async () => {
    expect((await api.send("POST", "/echo/1", nested(32))).status).toBe(200);
    expect((await api.send("POST", "/echo/1", `"${"x".repeat(2 ** 20 - 2)}"`)).status).toBe(200);
    expect((await api.send("POST", "/echo/1", `"${"x".repeat(2 ** 20 - 1)}"`)).body.code).toBe("too-large");
  });

  test("an upload has its own limit, which stops a stream that never ends", async () => {
    expect((await api.send("PUT", "/upload", new Uint8Array(2 ** 21))).body).toBe(2 ** 21);
    const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(65_536)) });
    expect((await api.send("PUT", "/upload", endless)).body).toMatchObject({
      status: 413,
      detail: expect.stringContaining("2 MiB"),
    });
  });

  test.each(["utf8", "utf16le"] as const)("may be %s with a byte order mark", async (encoding) => {
    expect((await api.post("/echo/1", Buffer.from('\uFEFF{"a":"é"}', encoding))).body).toEqual({ a: "é" });
  });
});

test("the idempotency digest follows the path and the body's meaning", async () => {
  const digestOf = async (path: string, body: string) =>
    (await api.send("POST", path, body, { "idempotency-key": "k" })).body.idempotency.requestDigest;
  const first = await digestOf("/echo/1", '{"a":1,"b":2}');
  expect(await digestOf("/echo/1", '{ "b": 2, "a": 1 }')).toBe(first);
  expect(await digestOf("/echo/2", '{"a":1,"b":2}')).not.toBe(first);
  expect(await digestOf("/echo/1", '{"a":1,"b":3}')).not.toBe(first);
  expect((await api.send("POST", "/echo/1", 1, { "idempotency-key": "" })).status).toBe(400);
});
