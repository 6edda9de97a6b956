import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import { GET as finish } from "@/app/sign-in/callback/oidc/route";
import { GET as start } from "@/app/sign-in/oidc/route";
import { apiClient } from "@/lib/api/testing/api-client";
import { log } from "@/lib/log";
import { database } from "@/lib/store/database";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { checkAccessSettings } from "./settings";
import { browser, newPerson } from "./testing/browser";
import { startOidcProvider } from "./testing/oidc-provider";

useScratchDatabase();
log.level = "silent";
const admin = apiClient();
const provider = await startOidcProvider();

beforeEach(() => {
  for (const [name, value] of Object.entries(provider.env)) vi.stubEnv(name, value);
  Object.assign(provider.next, { signWithAnotherKey: false, wantsBasic: false, silent: false });
});
afterEach(() => vi.unstubAllEnvs());
afterAll(() => provider.stop());

async function toProvider(desk: string, claims = {}) {
  provider.next.claims = { sub: desk, email: `${desk}@example.com`, email_verified: true, name: desk, ...claims };
  const theirs = browser();
  const authorise = await theirs.open(start, "/sign-in/oidc?next=/reviews");
  const callback = (await fetch(authorise, { redirect: "manual" })).headers.get("location") ?? "";
  return { theirs, callback };
}

async function signIn(desk: string, claims = {}) {
  const { theirs, callback } = await toProvider(desk, claims);
  return { landed: await theirs.open(finish, callback), who: await theirs.whoami() };
}

const turnedAway = (problem: string) => ({ landed: `/sign-in?problem=${problem}`, who: { status: 401 } });

test("an invited person gets the invitation's role, and is the same person next time", async () => {
  await admin.post("/invitations", { email: "risk@example.com", role: "reviewer" });
  const first = await signIn("risk", { email: "Risk@Example.com", role: "admin" });
  expect(first).toMatchObject({
    landed: "/reviews",
    who: { role: "reviewer", actor: { kind: "person", name: "risk" } },
  });
  expect((await admin.get("/invitations")).items).toEqual([]);
  expect((await signIn("risk")).who).toEqual(first.who);

  const kept = await (await database()).account.findFirstOrThrow({ where: { accountId: "risk" } });
  expect(kept).toMatchObject({ accessToken: null, idToken: null });

  await admin.send("DELETE", `/people/${first.who.actor.id}`);
  expect(await signIn("risk")).toMatchObject(turnedAway("not-invited"));
});

test("the client's secret goes in the header for a provider that wants it there", async () => {
  vi.stubEnv("STEMMA_OIDC_ROLE", "viewer");
  provider.next.wantsBasic = true;
  expect(await signIn("basic")).toMatchObject(turnedAway("provider-failed"));
  vi.stubEnv("STEMMA_OIDC_CLIENT_AUTH", "client_secret_basic");
  expect((await signIn("basic")).who.role).toBe("viewer");
});

test("a provider that never answers is given up on", async () => {
  provider.next.silent = true;
  expect(await browser().open(start, "/sign-in/oidc")).toBe("/sign-in?problem=provider-unreachable");
});

test("a stranger is turned away, unless a role is set for strangers", async () => {
  expect(await signIn("stranger")).toMatchObject(turnedAway("not-invited"));
  vi.stubEnv("STEMMA_OIDC_ROLE", "viewer");
  expect((await signIn("stranger")).who.role).toBe("viewer");
});

test("an unverified address claims neither an invitation nor an account", async () => {
  await admin.post("/invitations", { email: "audit@example.com", role: "admin" });
  expect(await signIn("audit", { email_verified: false })).toMatchObject(turnedAway("email-unverified"));
  const person = await newPerson("billing", "operator");
  expect(await signIn("billing", { email_verified: undefined })).toMatchObject(turnedAway("email-unverified"));

  vi.stubEnv("STEMMA_OIDC_TRUST_EMAIL", "1");
  expect((await signIn("billing", { email_verified: undefined })).who.actor.id).toBe(person.id);
});

test.each([{ aud: "another client" }, { iss: "another issuer" }, { nonce: "another sign-in" }, { exp: 1 }])(
  "an id token with %o is refused",
  async (claims) => {
    vi.stubEnv("STEMMA_OIDC_ROLE", "viewer");
    expect(await signIn("night", claims)).toMatchObject(turnedAway("provider-failed"));
  },
);

test("an id token signed with another key is refused", async () => {
  vi.stubEnv("STEMMA_OIDC_ROLE", "viewer");
  provider.next.signWithAnotherKey = true;
  expect(await signIn("night")).toMatchObject(turnedAway("provider-failed"));
});

test("only the browser that began a sign-in can finish it", async () => {
  vi.stubEnv("STEMMA_OIDC_ROLE", "viewer");
  const { callback } = await toProvider("night");
  const other = browser();
  expect(await other.open(finish, callback)).toBe("/sign-in?problem=provider-failed");
  expect((await other.whoami()).status).toBe(401);
});

test("a provider that fails is reported, and passwords still work", async () => {
  vi.stubEnv("STEMMA_OIDC_ISSUER", `${provider.env.STEMMA_OIDC_ISSUER}/no-such-realm`);
  expect(await browser().open(start, "/sign-in/oidc")).toBe("/sign-in?problem=provider-unreachable");
  expect((await (await newPerson("support", "viewer")).whoami()).role).toBe("viewer");
});

test("half a setting is refused by name", () => {
  vi.stubEnv("STEMMA_OIDC_CLIENT_ID", "");
  expect(checkAccessSettings).toThrow(/must be set together with STEMMA_OIDC_CLIENT_ID/);
});
