import { expect, test } from "vitest";
import { database } from "@/lib/store/database";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { admin, command, operate, promise, standalone } from "./fleets/testing/fleet";

useScratchDatabase();

async function owing(promises: number) {
  const id = await standalone();
  for (let n = 0; n < promises; n++) await promise(id, `c${n}`, { subject: `order/${n}`, onFork: "shared" });
  return id;
}

test("an operation that names its basis records nothing once the facts have changed", async () => {
  const id = await standalone();
  const reset = { type: "reset", parent: id, child: { name: "restored" } };
  const { plan } = await admin.post("/operations?dryRun=true", reset);
  await promise(id, "refund");

  const { body: stale } = await admin.send("POST", "/operations", { ...reset, basis: plan.basis });
  expect(stale.code).toBe("stale-basis");
  expect((await admin.get(`/incarnations/${id}`)).status).toBe("active");
  expect((await admin.post("/operations", { ...reset, basis: stale.plan.basis })).outcome).toBe("committed");
});

const child = { name: "next" };
const REQUESTS: Record<string, (parent: string) => object | Promise<object>> = {
  activate: () => ({ child, sponsor: "desk", scopes: ["*"] }),
  copy: (parent) => ({ parent, child, mode: "replica", sequencer: "raft" }),
  fork: (parent) => ({ parent, children: [child, child] }),
  delegate: (parent) => ({ parent, child }),
  reset: (parent) => ({ parent, child }),
  handoff: (parent) => ({ parent, child, document: { scope_state: "half done" } }),
  async merge(parent) {
    const parents = await operate("fork", parent);
    await operate("delegate", parents[0]);
    return { parents, child, authority: { mint: ["mail.send"] } };
  },
};

test.each(Object.entries(REQUESTS))(
  "a retried %s gets its first answer, whatever has happened since",
  async (type, fieldsFor) => {
    const request = { type, ...(await fieldsFor(await owing(3))) };
    const send = async () => (await admin.send("POST", "/operations", request, { "idempotency-key": type })).body;
    const first = await send();
    const [{ id }] = first.plan.children;
    await promise(id, "later");
    await command(id, { type: "rename", name: "renamed" });
    await operate("reset", id);
    expect(await send()).toEqual(first);
  },
);

test.each(["handoff", "delegate"])("what a %s stores does not grow with what is owed", async (type) => {
  const db = await database();
  const bytes = [];
  for (const lineageId of [await owing(1), await owing(30)]) {
    const request = { type, ...(await REQUESTS[type](lineageId)) };
    await admin.send("POST", "/operations", request, { "idempotency-key": lineageId });
    const { answer } = await db.replay.findFirstOrThrow({ where: { lineageId } });
    const { data } = await db.event.findFirstOrThrow({ where: { lineageId }, orderBy: { seq: "desc" } });
    bytes.push(answer.length + String(data).length);
  }
  expect(bytes[1] - bytes[0]).toBeLessThan(10);
});
