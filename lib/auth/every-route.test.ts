import { beforeAll, expect, test } from "vitest";
import type { Endpoint } from "@/lib/api/frame/endpoint";
import { endpoints } from "@/lib/api/routes";
import { apiClient } from "@/lib/api/testing/api-client";
import { hasRole, ROLES } from "@/lib/contract/caller";
import { database } from "@/lib/store/database";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { MARK, newAgent, privateLineage, privateFleet } from "./testing/private-lineage";
import { type Expectation, EXPECTATIONS } from "./testing/route-samples";

useScratchDatabase();
const admin = apiClient();
const clients: Record<string, typeof admin> = { "no sign-in": admin.as(null), "a wrong token": admin.as("wrong") };
const STRANGERS = Object.keys(clients);
const OUTSIDERS = ["another lineage's agent", "another label's admin"];
const CONFINED = "another fleet's admin";

beforeAll(async () => {
  for (const role of ROLES) clients[role] = await admin.asRole(role);
  clients["another lineage's agent"] = admin.as((await newAgent(admin)).token);
  clients["another label's admin"] = await admin.asRole("admin", { label: "team:billing" });
  await admin.post("/fleets", { id: "billing", name: "Billing", sponsor: "billing team", scopes: ["*"] });
  clients[CONFINED] = await admin.asRole("admin", { fleet: "billing" });
});

const nameOf = ({ method, path }: Endpoint) => `${method} ${path}`;
const eventCount = async () => (await database()).event.count();

/** A valid request to the route, about a new lineage. */
async function prepare({ method, path }: Endpoint, { sample }: Expectation) {
  const lineage = await (path.startsWith("/fleets") ? privateFleet : privateLineage)(admin);
  const { params, query, body } = (await sample?.(lineage)) ?? {};
  const id = path.startsWith("/reviews/") ? lineage.reviewId : lineage.id;
  const address = path.replaceAll(/\{(\w+)\}/g, (_, name) => params?.[name] ?? id) + (query ? `?${query}` : "");
  return (who: string) => clients[who].send(method, address, body);
}

test("every write says who may send it, and no expectation is for a route that has gone", () => {
  const unlisted = endpoints.filter((endpoint) => endpoint.method !== "GET" && !EXPECTATIONS[nameOf(endpoint)]);
  expect(unlisted.map(nameOf), "add these to testing/route-samples.ts").toEqual([]);
  expect(endpoints.map(nameOf)).toEqual(expect.arrayContaining(Object.keys(EXPECTATIONS)));
});

test.each(endpoints.map((endpoint) => [nameOf(endpoint), endpoint] as const))("%s", async (name, endpoint) => {
  const expectation = EXPECTATIONS[name] ?? { least: "viewer" };
  const { least, open, refusal } = expectation;
  let send = await prepare(endpoint, expectation);
  const eventsBefore = await eventCount();

  async function expectAdmitted(who: string) {
    const { status, body, text } = await send(who);
    expect(status < 300 ? undefined : body.code, `${who} got ${text}`).toBe(refusal);
    return text;
  }

  if (least === "public") {
    for (const who of Object.keys(clients)) expect(await expectAdmitted(who)).not.toContain(MARK);
    return;
  }

  for (const who of STRANGERS) expect((await send(who)).status, who).toBe(401);
  for (const role of ROLES.filter((role) => !hasRole({ role }, least)))
    expect((await send(role)).status, role).toBe(403);
  for (const who of OUTSIDERS) {
    const { status, text } = await send(who);
    expect(text, who).not.toContain(MARK);
    const isList = endpoint.method === "GET" && least === "viewer" && !endpoint.path.includes("{id}");
    if (!open) expect(isList ? [200, 403] : [403], who).toContain(status);
  }
  const { status, text } = await send(CONFINED);
  expect(text, CONFINED).not.toContain(MARK);
  const isList = endpoint.method === "GET" && !endpoint.path.includes("{id}");
  if (!open)
    expect(
      endpoint.storeWide ? [403] : isList || endpoint.path.includes("{sha}") ? [200, 404] : [404],
      `${CONFINED} got ${text}`,
    ).toContain(status);
  if (!open) expect(await eventCount(), "events recorded for callers who were refused").toBe(eventsBefore);

  for (const role of ROLES.filter((role) => hasRole({ role }, least))) {
    await expectAdmitted(role);
    if (role === "viewer") expect(await eventCount(), "events recorded for a viewer").toBe(eventsBefore);
    if (endpoint.method !== "GET") send = await prepare(endpoint, expectation);
  }
});

test("a list shows an outsider nothing, even if they name the lineage", async () => {
  const { id } = await privateLineage(admin);
  const lists = endpoints.filter(({ query }) => query?.shape.lineage);
  expect(lists.length).toBeGreaterThan(0);
  for (const { path } of lists) {
    const address = `${path}?lineage=${id}${{ "/search": `&q=${MARK}`, "/statement": `&creditor=${MARK}` }[path] ?? ""}`;
    const { text: shown } = await admin.send("GET", address);
    for (const who of [...OUTSIDERS, CONFINED]) {
      const { text } = await clients[who].send("GET", address);
      expect(text, `${who} at ${address}`).not.toBe(shown);
      expect(text, `${who} at ${address}`).not.toContain(MARK);
    }
  }
});
