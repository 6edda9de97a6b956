import { expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { activated, client } from "@/lib/client/testing/clients";
import type { SessionCompliance } from "@/lib/api/schemas/connect";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";

useScratchDatabase();

const cap = { id: "cap", text: "At most 500 EUR" };
const dates = { id: "dates", text: "No dates" };
const identity = { text: "You are the refunds desk.", author: "support", constraints: [cap, dates] };

const reporting = (constraint: string, result: "upheld" | "violated") => ({
  document: { scope_state: "queue", constraint_compliance_log: [{ constraint, result }] },
});

async function grid(id: string) {
  const items: SessionCompliance[] = (await apiClient().get(`/lineages/${id}/compliance`)).items;
  return items.map(({ preamble, identityVersion, results }) => [
    `${preamble?.identityVersion ?? "none"} of ${identityVersion}`,
    ...results.map(({ result, carried }) => (carried ? `(${result})` : result)),
  ]);
}

test("a result belongs to the session that reported it, and is carried until it is replaced or reworded", async () => {
  const { id, agent } = await activated({ identity });
  await agent.preamble();
  const second = await agent.handoff(reporting("cap", "violated"));
  const third = await second.handoff(reporting("dates", "upheld"));
  await third.preamble();
  await third.handoff(reporting("cap", "upheld"));
  expect(await grid(id)).toEqual([
    ["1 of 1", "violated", "untested"],
    ["none of 1", "(violated)", "upheld"],
    ["1 of 1", "upheld", "(upheld)"],
    ["none of 1", "(upheld)", "(upheld)"],
  ]);

  await (await third.current().then(({ id }) => client().agent(id))).preamble();
  await client().reviseIdentity(id, { ...identity, constraints: [{ ...cap, text: "At most 200 EUR" }, dates] });
  expect((await grid(id)).slice(2)).toEqual([
    ["1 of 1", "untested", "(upheld)"],
    ["1 of 2", "untested", "(upheld)"],
  ]);
});

test("a person who reads a preamble has not delivered it", async () => {
  const { id, token } = await activated({ identity });
  await apiClient().get(`/incarnations/${id}/preamble`);
  expect((await grid(id))[0]?.[0]).toBe("none of 1");
  await apiClient().as(token).get(`/incarnations/${id}/preamble`);
  expect((await grid(id))[0]?.[0]).toBe("1 of 1");
});
