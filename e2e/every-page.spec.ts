import { readdirSync, readFileSync } from "node:fs";
import { privateFleet } from "@/lib/auth/testing/private-lineage";
import { MARK, newAgent } from "../lib/auth/testing/private-lineage";
import { ROLES } from "../lib/contract/caller";
import { expect, test } from "./support";

const PUBLIC = ["/invitation", "/sign-in", "/sign-in/callback/oidc", "/sign-in/link", "/sign-in/oidc"];

const sourcesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => `${folder}/${file}`);

const routeOf = (file: string) => file.replaceAll(/^app|\/\([^/]+\)|\/(page|route)\.tsx?$/g, "") || "/";
const pageFiles = sourcesIn("app")
  .filter((file) => /\/(page|route)\.tsx?$/.test(file))
  .filter((file) => !PUBLIC.includes(routeOf(file)));

test("each page asks for a sign-in itself, and no server action goes round the API", () => {
  const containing = (pattern: RegExp) => (file: string) => pattern.test(readFileSync(file, "utf8"));
  expect(pageFiles.filter(containing(/requireCaller\(\)/))).toEqual(pageFiles);
  expect(["app", "components", "lib"].flatMap(sourcesIn).filter(containing(/["']use server["']/))).toEqual([]);
});

test("every page opens for every role, and shows nothing to anyone else", async ({ startServer }) => {
  const { url, api, output } = await startServer({ env: { STEMMA_LOG_LEVEL: "debug" } });
  const { id, reviewId } = await privateFleet(api);
  const addresses = pageFiles.map((file) =>
    routeOf(file)
      .replace("[id]", file.includes("/reviews/") ? reviewId : id)
      .replace("[operation]", "fork")
      .concat(`?parent=${id}&parents=${id}`),
  );

  const secrets: string[] = [];
  async function cookieFor(token: string) {
    const answer = await fetch(`${url}/sign-in?token=${token}`, { redirect: "manual" });
    const cookie = answer.headers.get("set-cookie")?.split(";")[0] ?? "";
    secrets.push(token, ...cookie.split("=").slice(1));
    return { cookie };
  }
  const signedInAs = async (fields: object) =>
    cookieFor((await api.post("/tokens", { name: "desk", ...fields })).token);
  const open = (address: string, headers: HeadersInit) => fetch(url + address, { headers, redirect: "manual" });

  for (const role of ROLES) {
    const headers = await signedInAs({ role });
    for (const address of addresses) {
      const answer = await open(address, headers);
      expect(answer.status, `${role} at ${address}`).toBe(200);
      expect(answer.headers.get("content-security-policy")).toContain("script-src 'nonce-");
      await answer.text();
    }
  }

  const { token: credential } = await newAgent(api);
  const strangers = [{}, await cookieFor(credential), { authorization: `Bearer ${credential}` }];
  const outsider = await signedInAs({ role: "admin", label: "team:billing" });
  for (const address of addresses) {
    for (const headers of strangers) {
      const answer = await open(address, headers);
      expect(answer.headers.get("location"), address).toBe(`/sign-in?${new URLSearchParams({ next: address })}`);
      expect(await answer.text(), address).not.toContain(MARK);
    }
    expect(await (await open(address, outsider)).text(), address).not.toContain(MARK);
  }

  const written = output() + (await api.get(`/lineages/${id}/export?format=ndjson`));
  for (const secret of secrets) expect(written).not.toContain(secret);
  expect(output()).not.toContain('"level":"error"');
});
