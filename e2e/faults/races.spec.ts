import pg from "pg";
import { expect, signIn } from "../support";
import { DATABASES, ROUNDS, test } from "./databases";
import { activate, expectIntact, newChild, nothingYet, refund } from "./workload";

const CLIENTS = 64;

/** Sends one request for each client at once, half through each server, and counts how they ended. */
async function race(apis, request) {
  const answers = await Promise.all(Array.from({ length: CLIENTS }, (_, client) => request(apis[client % 2], client)));
  const outcomes = {};
  for (const { body } of answers) {
    const outcome = body.code ?? body.decision ?? body.outcome ?? "decided";
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  }
  return outcomes;
}

const promise = (id, fields = {}) => ({
  type: "commitment.create",
  id,
  creditor: "customer:1",
  terms: "refund",
  ...fields,
});

async function raceForPermits(apis) {
  const [api] = apis;
  const root = await activate(api);
  await api.post(`/incarnations/${root}/commands`, promise("duty", { onFork: "shared" }));
  const children = Array.from({ length: CLIENTS }, () => newChild("agent"));
  await api.post("/operations", { type: "fork", parent: root, children });

  const sameKey = () => refund("one-key");
  const sameAct = (client) => ({ ...refund(`act-${client}`), target: "order/one-act" });
  const sameDuty = (client) => ({ ...refund(`duty-${client}`), discharges: "duty" });
  for (const act of [sameKey, sameAct, sameDuty]) {
    const begin = (via, client) => via.send("POST", `/incarnations/${children[client].id}/commands`, act(client));
    const { proceed, "effect-unconfirmed": unconfirmed = 0, "possible-repeat": repeats = 0 } = await race(apis, begin);
    expect({ proceed, refused: unconfirmed + repeats }).toEqual({ proceed: 1, refused: CLIENTS - 1 });
  }
  expect(await api.list(`/lineages/${root}/effects`)).toHaveLength(3);
  await expectIntact(api, nothingYet(root));
}

async function raceToDecide(apis) {
  const [api] = apis;
  const root = await activate(api);
  await api.post(`/incarnations/${root}/commands`, promise("duty"));
  const children = [newChild("a"), newChild("b")];
  const { reviewId, plan } = await api.post("/operations", { type: "fork", parent: root, children });

  const approval = (to) => ({
    decision: "approve",
    basis: plan.basis,
    rules: [{ commitment: "duty", rule: "assigned", to }],
  });
  const decisions = [...children.map(({ id }) => approval(id)), { decision: "reject" }];
  const decide = (via, client) =>
    via.send("POST", `/reviews/${reviewId}/decision`, { ...decisions[client % 3], reason: "checked" });
  expect(await race(apis, decide)).toEqual({ decided: 1, "review-closed": CLIENTS - 1 });

  const { status } = await api.get(`/reviews/${reviewId}`);
  expect(await api.list(`/lineages/${root}/incarnations`)).toHaveLength(status === "approved" ? 3 : 1);
}

async function raceToActivate(apis) {
  const activation = () => ({ type: "activate", child: newChild("desk"), sponsor: "support", scopes: [] });
  const [sameId, sameKey] = [activation(), activation()];
  const claim = (via) => via.send("POST", "/operations", sameId);
  expect(await race(apis, claim)).toEqual({ committed: 1, "duplicate-id": CLIENTS - 1 });
  const retry = (via) => via.send("POST", "/operations", sameKey, { "idempotency-key": sameKey.child.id });
  expect(await race(apis, retry)).toEqual({ committed: CLIENTS });
}

async function raceInAFleet(apis) {
  const [api] = apis;
  const { id } = await api.post("/fleets", {
    id: newChild("fleet").id,
    name: "Refunds",
    sponsor: "support",
    scopes: ["*"],
  });
  const open = (conversation) =>
    Promise.all(
      Array.from(
        { length: CLIENTS },
        async (_, client) =>
          (await apis[client % 2].post(`/fleets/${id}/conversations`, { conversation: conversation(client) }))
            .lineageId,
      ),
    );
  expect(new Set(await open(() => "one thread")).size).toBe(1);
  const conversations = await open((client) => `thread ${client}`);
  expect((await api.get(`/fleets/${id}`)).counts.conversations).toBe(CLIENTS + 1);
  const each = (command) => (via, client) =>
    via.send("POST", `/incarnations/${conversations[client]}/commands`, command(client));

  expect(
    await race(
      apis,
      each(() => refund("one-order")),
    ),
  ).toEqual({ proceed: 1, "effect-unconfirmed": CLIENTS - 1 });
  await race(
    apis,
    each(() => promise("lamp", { subject: "stock/lamp" })),
  );
  expect((await api.list(`/commitments?fleet=${id}`)).filter(({ contested }) => !contested)).toHaveLength(1);

  // Whatever the order of the releases, the one promise that is left ends up free.
  const release = { type: "commitment.release", id: "lamp", evidence: "agreed" };
  expect(
    await race(
      apis,
      each((client) => (client === 0 ? { type: "rename", name: "kept" } : release)),
    ),
  ).toEqual({ decided: CLIENTS });
  expect(await api.list(`/commitments?fleet=${id}&status=active`)).toMatchObject([{ contested: false }]);

  const racing = race(
    apis,
    each((client) => refund(`own-${client}`)),
  );
  await apis[1].post(`/fleets/${id}/scopes`, { scopes: [], reason: "pause" });
  const permitsAtThePause = (await api.list(`/effects?fleet=${id}`)).length - 1;
  expect((await racing).proceed ?? 0).toBe(permitsAtThePause);
}

async function raceForATotal(apis) {
  const [api] = apis;
  const total = (max, per) => ({ action: "*", unit: "EUR", total: { max, per, hours: 24 } });
  const policy = { acts: [total("100", "creditor"), total("150", "fleet")] };
  const { id } = await api.post("/fleets", {
    id: newChild("fleet").id,
    name: "Refunds",
    sponsor: "support",
    scopes: ["*"],
    policy,
  });
  const opened = await Promise.all(
    Array.from({ length: CLIENTS }, (_, n) => api.post(`/fleets/${id}/conversations`, { conversation: `thread ${n}` })),
  );
  const pay = (round, creditor) => (via, client) =>
    via.send("POST", `/incarnations/${opened[client].lineageId}/commands`, {
      ...refund(`${round}-${client}`),
      amount: { value: "9.99", unit: "EUR" },
      for: creditor(client),
    });

  expect(
    await race(
      apis,
      pay("same", () => "customer:1"),
    ),
  ).toEqual({ proceed: 10, "limit-exceeded": CLIENTS - 10 });
  expect(
    await race(
      apis,
      pay("each", (client) => `other:${client}`),
    ),
  ).toEqual({ proceed: 5, "limit-exceeded": CLIENTS - 5 });
}

for (const database of DATABASES) {
  test(`${CLIENTS} clients racing through two servers get one permit and one decision, and pass no total, on ${database}`, async ({
    storeOn,
    startServer,
  }) => {
    test.setTimeout(ROUNDS * 60_000);
    const store = await storeOn(database);
    const apis = (await Promise.all([startServer({ store }), startServer({ store })])).map(({ api }) => api);
    for (let round = 0; round < ROUNDS; round++) {
      await raceForPermits(apis);
      await raceToDecide(apis);
      await raceToActivate(apis);
      await raceInAFleet(apis);
      await raceForATotal(apis);
    }
  });

  test(`a sign-in on one server holds on another, on ${database}`, async ({ storeOn, startServer, page }) => {
    const store = await storeOn(database);
    const [first, second] = await Promise.all([startServer({ store }), startServer({ store })]);
    await page.context().clearCookies();
    await signIn(page, first);
    expect(await (await page.request.get(`${second.url}/api/v1/whoami`)).json()).toMatchObject({ role: "admin" });
  });
}

test("on PostgreSQL a write does not wait for another lineage's", async ({ storeOn, startServer }) => {
  test.skip(!DATABASES.includes("PostgreSQL"), "needs TEST_DATABASE_URL");
  const store = await storeOn("PostgreSQL");
  const { api } = await startServer({ store });
  const [busy, free] = [await activate(api), await activate(api)];

  const holder = new pg.Client(store.env.DATABASE_URL);
  await holder.connect();
  await holder.query("BEGIN");
  await holder.query(`SELECT 1 FROM "Lineage" WHERE "id" = $1 FOR UPDATE`, [busy]);
  // More than the pool has connections, so that waiting for one lineage must not use them all up.
  const waiting = Array.from({ length: CLIENTS }, (_, n) =>
    api.post(`/incarnations/${busy}/commands`, refund(`k${n}`)),
  );
  await expect
    .poll(async () => (await holder.query("SELECT 1 FROM pg_locks WHERE NOT granted")).rowCount)
    .toBeGreaterThan(0);

  expect(await api.post(`/incarnations/${free}/commands`, refund("1"))).toMatchObject({ decision: "proceed" });
  await holder.end();
  expect((await Promise.all(waiting)).map(({ decision }) => decision)).toEqual(Array(CLIENTS).fill("proceed"));
});
