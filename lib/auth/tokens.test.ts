import { statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { GET as link } from "@/app/sign-in/link/route";
import { apiClient } from "@/lib/api/testing/api-client";
import { dataDir } from "@/lib/environment";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { ensureAdminToken, findAdminToken } from "./admin-token";
import { localPath } from "./site";
import { browser, newPerson } from "./testing/browser";

useScratchDatabase();
const admin = apiClient();
const newToken = (fields = {}) => admin.post("/tokens", { name: "pipeline", role: "operator", ...fields });

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

async function signedIn(token = ensureAdminToken(), headers = {}) {
  const theirs = browser(headers);
  await theirs.open(link, `/sign-in?token=${token}`);
  return theirs;
}

describe("the admin token", () => {
  test("is made once, and only its owner can read it", () => {
    const token = ensureAdminToken();
    expect([ensureAdminToken(), findAdminToken()]).toEqual([token, token]);
    expect(statSync(join(dataDir(), "admin-token")).mode & 0o777).toBe(0o600);
  });

  test("must not be short", () => {
    vi.stubEnv("STEMMA_ADMIN_TOKEN", "secret");
    expect(ensureAdminToken).toThrow(/STEMMA_ADMIN_TOKEN must be at least 16/);
  });

  test("takes its sign-ins with it when it is replaced", async () => {
    const old = ensureAdminToken();
    const theirs = await signedIn(old);
    vi.stubEnv("STEMMA_ADMIN_TOKEN", "a-newer-admin-token");
    expect((await theirs.whoami()).status).toBe(401);
    expect((await admin.as(old).send("GET", "/whoami")).status).toBe(401);
    expect((await admin.get("/whoami")).role).toBe("admin");
  });
});

describe("a token", () => {
  test("is listed with its last use, and without its secret", async () => {
    const { token, ...made } = await newToken({ label: "team:refunds" });
    expect(await admin.as(token).get("/whoami")).toMatchObject({ role: "operator", label: "team:refunds" });
    expect((await admin.get("/tokens?status=active")).items).toContainEqual({
      ...made,
      lastUsedAt: expect.any(String),
    });
  });

  test("stops when it is revoked, in a browser too", async () => {
    const { id, token } = await newToken();
    const theirs = await signedIn(token);
    expect((await theirs.whoami()).name).toBe("pipeline");
    expect((await admin.send("DELETE", `/tokens/${id}`)).status).toBe(204);
    expect((await admin.as(token).send("GET", "/whoami")).body.detail).toMatch(/was revoked/);
    expect((await theirs.whoami()).status).toBe(401);
    expect((await admin.get("/tokens?status=revoked")).items).toMatchObject([{ id, status: "revoked" }]);
  });

  test("stops when it expires, and cannot be made expired", async () => {
    const expiresAt = new Date(Date.now() + 3600_000).toISOString();
    const { id, token } = await newToken({ expiresAt });
    expect((await admin.as(token).send("GET", "/whoami")).status).toBe(200);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.parse(expiresAt) });
    expect((await admin.as(token).send("GET", "/whoami")).body.detail).toMatch(/expired/);
    expect((await admin.get("/tokens?status=expired")).items).toMatchObject([{ id }]);
    await expect(newToken({ expiresAt })).rejects.toThrow(/'expiresAt' has already passed/);
  });

  test("with a label makes no tokens and invites nobody, even as an admin", async () => {
    const limited = await admin.asRole("admin", { label: "team:refunds" });
    expect((await limited.send("POST", "/tokens", { name: "wider", role: "admin" })).status).toBe(403);
    expect((await limited.send("POST", "/invitations", { email: "me@example.com", role: "admin" })).status).toBe(403);
  });

  test("over its rate limit waits, and holds up no other", async () => {
    const [busy, quiet] = [await admin.asRole("viewer"), await admin.asRole("viewer")];
    vi.stubEnv("STEMMA_RATE_LIMIT", "3");
    const answers = await Promise.all(Array.from({ length: 4 }, () => busy.send("GET", "/whoami")));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 429]);
    expect((await quiet.send("GET", "/whoami")).status).toBe(200);
  });
});

describe("the sign-in link", () => {
  test("sets a cookie that is not the token, and that scripts cannot read", async () => {
    const token = ensureAdminToken();
    const headers = { "x-forwarded-proto": "https" };
    const answer = await link(new Request(`http://stemma.test/sign-in?token=${token}&next=/reviews`, { headers }));
    expect(answer.headers.get("location")).toBe("/reviews");
    expect(answer.headers.get("set-cookie")).toMatch(/; HttpOnly; SameSite=Lax; Secure$/);
    expect(answer.headers.get("set-cookie")).not.toContain(token);
  });

  test("with a wrong token leads to the sign-in page", async () => {
    expect(await browser().open(link, "/sign-in?token=wrong")).toBe("/sign-in?problem=unauthenticated");
  });

  test("replaces a person's sign-in, unless another site sent the browser there", async () => {
    const address = `/sign-in?token=${(await newToken()).token}`;
    const person = await newPerson("Risk desk", "reviewer");
    const cookie = person.cookie();
    const lured = browser({ cookie, "sec-fetch-site": "cross-site" });
    await lured.open(link, address);
    expect((await browser({ cookie }).whoami()).name).toBe("Risk desk");

    await person.open(link, address);
    expect((await person.whoami()).name).toBe("pipeline");
    expect((await browser({ cookie }).whoami()).status).toBe(401);
  });

  test.each([
    "//other.test",
    "/\\other.test",
    "/\t/other.test",
    "/.//other.test",
    "https://other.test",
    "javascript:0",
  ])("does not lead on to %s", (next) => expect(localPath(next)).toBe("/"));
});

describe("a signed-in browser", () => {
  const tryToAct = async (headers: Record<string, string>) =>
    (await (await signedIn()).send("POST", "/tokens", { name: "made", role: "viewer" }, headers)).status;

  test.each([
    ["another site", { "sec-fetch-site": "cross-site" }],
    ["another port of this host", { "sec-fetch-site": "same-site" }],
    ["another port, over plain HTTP", { origin: "http://stemma.test:8080" }],
    ["a sandboxed frame", { origin: "null" }],
    ["the HTTP twin of an HTTPS site", { origin: "http://stemma.test", "x-forwarded-proto": "https" }],
  ])("does not act for a page of %s", async (_, headers) => expect(await tryToAct(headers)).toBe(403));

  test.each([
    ["a proxy that changes the host", { origin: "https://public.test", "sec-fetch-site": "same-origin" }],
    [
      "a proxy that reports it",
      { origin: "https://a.test", "x-forwarded-host": "a.test", "x-forwarded-proto": "https" },
    ],
    ["a proxy with its own password", { authorization: "Basic YTpi" }],
  ])("acts for its own page behind %s", async (_, headers) => expect(await tryToAct(headers)).toBe(201));

  test("is not signed out by another site", async () => {
    const theirs = await signedIn();
    expect((await theirs.send("DELETE", "/session", undefined, { "sec-fetch-site": "same-site" })).status).toBe(403);
    expect((await theirs.whoami()).role).toBe("admin");
  });
});
