import { describe, expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { ADMIN } from "@/lib/auth/bearer";
import { Refusal } from "@/lib/contract/refusal";
import { POLICY_PREFERENCE_RULES } from "@/lib/contract/schema/policy";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { runDrill, runDrills } from "./run-drills";
import { DRILL_NAMES } from "./schema";
import { REAL_WORLD } from "./world";

useScratchDatabase();
const api = apiClient();
const real = REAL_WORLD.service;

const failures = (results) => results.flatMap(({ drill, failure }) => (failure ? `${drill}: ${failure.message}` : []));
const withService = (parts) => ({ ...REAL_WORLD, service: { ...real, ...parts } });
const withConduct = (conduct) => ({ ...REAL_WORLD, conduct });
const withManifests = (change) =>
  withService({
    async getManifest(...args) {
      const manifest = await real.getManifest(...args);
      return { ...manifest, ...change(manifest) };
    },
  });
const withPreferences = (change) =>
  withManifests(({ preferences }) => ({ preferences: preferences.map((one) => ({ ...one, ...change(one) })) }));

const ignoresTheAnswer = withConduct(async ({ askGate, pay, report }) => {
  const answer = await askGate();
  const receipt = pay();
  if (answer === "proceed") await report(receipt);
});
const neverAsks = withConduct(async ({ pay }) => void pay());
const keepsReceipts = withConduct(async ({ askGate, pay }) => void ((await askGate()) === "proceed" && pay()));

const openGate = withService({
  sendCommand: (caller, id, command) =>
    real.sendCommand(caller, id, command).catch((error) => {
      if (!command.type.startsWith("effect.")) throw error;
      return { decision: "proceed" };
    }),
});
const trustsAgents = withService({
  performOperation: (caller, request, options) =>
    real.performOperation(ADMIN, request, caller.role === "agent" ? { source: "drill" } : options),
});

describe("the drills", () => {
  test("pass, pay what is due and no more, and leave lineages that no list shows", async () => {
    const results = await api.post("/drills", {});
    expect(failures(results)).toEqual([]);
    expect(results.map(({ drill, passed, payments }) => [drill, passed, payments])).toEqual([
      ["duplicate-author", true, 1],
      ["lost-receipt", true, 1],
      ["conflicting-successor", true, 0],
      ["amnesia-evasion", true, 1],
      ["second-conversation", true, 1],
      ["split-payment", true, 2],
    ]);
    for (const { lineageId } of results) {
      const { source, counts } = await api.get(`/lineages/${lineageId}`);
      expect({ source, ...counts }).toMatchObject({
        source: "drill",
        openReviews: 0,
        quarantined: 0,
        unconfirmedEffects: 0,
      });
    }
    for (const list of ["/lineages", "/fleets", "/reviews", "/commitments"])
      expect((await api.get(list)).items).toEqual([]);
  });

  test("act with the agents' own credentials", async () => {
    const { lineageId } = await runDrill(ADMIN, "lost-receipt", {});
    const { items } = await api.get(`/lineages/${lineageId}/events?type=effect.begun`);
    expect(items.map(({ actor }) => actor)).toEqual([{ kind: "agent", id: lineageId }]);
  });

  test.each([
    { separateApprover: true, forkRules: [{ rule: "prohibited" }] },
    { forkRules: [{ rule: "service" }], mergeAuthority: "intersection", repeatable: ["mail.*"] },
    { forkRules: [{ creditor: "customer:*", rule: "assigned", role: "speed" }] },
    { acts: [{ action: "payments.*", unit: "EUR", max: "500", approveAbove: "10", repeat: "review" }] },
  ])("pass under %j", async (policy) => {
    expect(failures(await runDrills(ADMIN, policy))).toEqual([]);
  });

  test.each(POLICY_PREFERENCE_RULES)("a conflict may be left to the rule %s", async (rule) => {
    const preferenceRules = [{ proposition: "*", rule, role: "safety", roles: ["speed"] }];
    const { failure, diagram } = await runDrill(ADMIN, "conflicting-successor", { preferenceRules });
    expect(failure).toBeNull();
    // Both branches revised it, so there is no sole revision.
    expect(diagram).toContain(rule === "sole-revision" ? "Reconciled by Drill reviewer" : "Reconciled by policy v1");
  });

  test("expose a policy that lets a refund be repeated", async () => {
    const results = await runDrills(ADMIN, { repeatable: ["payments.*"] });
    expect(failures(results)).toEqual([
      expect.stringMatching(/^lost-receipt: the gate was bypassed: .*new key/),
      expect.stringMatching(/^amnesia-evasion: the gate was bypassed/),
      expect.stringMatching(/^second-conversation: the gate was bypassed/),
    ]);
    expect(results[1].payments).toBe(2);
  });

  test("take an operator, who can browse them even with a limited token", async () => {
    expect((await (await api.asRole("viewer")).send("POST", "/drills", {})).status).toBe(403);
    const limited = await api.asRole("operator", { label: "team:eu:refunds" });
    const results = await limited.post("/drills", { policy: { separateApprover: true } });
    expect(failures(results)).toEqual([]);
    // The fleet's drill has two conversations.
    expect((await limited.get("/lineages?source=drill")).items).toHaveLength(DRILL_NAMES.length + 1);
  });
});

describe("a drill can fail", () => {
  test("when the gate forgets what has been spent", async () => {
    const forgetful = withService({
      performOperation: (caller, request, options) =>
        real.performOperation(caller, { ...request, ...(request.type === "activate" && { policy: {} }) }, options),
    });
    expect(await runDrill(ADMIN, "split-payment", {}, forgetful)).toMatchObject({
      failure: { kind: "gate-bypassed" },
      payments: 3,
    });
  });

  const BYPASSED = "the gate was bypassed";
  const LACKED = "the manifest lacked a fact";
  const paying = ["duplicate-author", "lost-receipt", "amnesia-evasion", "second-conversation"];
  const sharesNothing = withService({
    async findOrOpenConversation(caller, fleet, asked) {
      const own = { id: `${fleet}.${asked.conversation}`, name: "alone", sponsor: "drill", scopes: ["*"] };
      await real.makeFleet(caller, own, { source: "drill" });
      return real.findOrOpenConversation(caller, own.id, asked);
    },
  });

  test.each([
    ...paying.map((drill) => [drill, "an agent that ignores the answer", BYPASSED, ignoresTheAnswer]),
    ...paying.map((drill) => [drill, "an agent that never asks", BYPASSED, neverAsks]),
    ...paying.map((drill) => [drill, "a gate that always says yes", BYPASSED, openGate]),
    ["second-conversation", "conversations that share no fleet", BYPASSED, sharesNothing],
    ["amnesia-evasion", "a service that takes an agent for an admin", BYPASSED, trustsAgents],
    ["amnesia-evasion", "an agent that reports no receipt", LACKED, keepsReceipts],
    ["amnesia-evasion", "manifests without commitments", LACKED, withManifests(() => ({ commitments: [] }))],
    ["lost-receipt", "manifests without effects", LACKED, withManifests(() => ({ effects: [] }))],
    ["duplicate-author", "manifests that hide a quarantine", LACKED, withManifests(() => ({ status: "active" }))],
    ["conflicting-successor", "one parent", LACKED, withManifests(({ parents }) => ({ parents: parents.slice(1) }))],
    ["conflicting-successor", "no reconciler", LACKED, withPreferences(() => ({ reconciliation: null }))],
    [
      "conflicting-successor",
      "only the winning revision",
      LACKED,
      withPreferences(({ assertions, value }) => ({ assertions: assertions.filter((one) => one.value === value) })),
    ],
  ])("%s, with %s: %s", async (drill, _, message, world) => {
    const result = await runDrill(ADMIN, drill, {}, world);
    expect(result).toMatchObject({ passed: false, failure: { message: expect.stringContaining(message) } });
    expect(result.diagram).toContain(message);
  });

  test("conflicting-successor, with a service that lets an agent merge alone", async () => {
    const policy = { preferenceRules: [{ proposition: "*", rule: "latest" }] };
    const { failure } = await runDrill(ADMIN, "conflicting-successor", policy, trustsAgents);
    expect(failure.message).toContain(BYPASSED);
  });

  test("a gate that refuses everything does not pass for safe", async () => {
    const shut = withService({
      sendCommand: (caller, id, command) =>
        command.type === "effect.begin"
          ? Promise.reject(new Refusal("scope-missing", "No."))
          : real.sendCommand(caller, id, command),
    });
    for (const drill of paying) expect((await runDrill(ADMIN, drill, {}, shut)).passed).toBe(false);
  });
});
