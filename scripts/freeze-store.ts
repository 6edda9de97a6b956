import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { apiClient } from "@/lib/api/testing/api-client";
import { backUpStore, closeDatabase } from "@/lib/service/audit/maintenance";
import { DEMO_LINEAGE, seedDemoIfNew } from "@/prisma/demo/seed";

// Keeps a store of this version, with what it answers, for every later version to open: npx tsx scripts/freeze-store.ts <name>

const [name] = process.argv.slice(2);
if (!name) throw new Error("Name the fixture, such as v2.");
const fixture = join("prisma/released-stores", name);
mkdirSync(fixture);

const scratch = mkdtempSync(join(tmpdir(), "stemma-freeze-"));
Object.assign(process.env, { STEMMA_DATA_DIR: scratch, DATABASE_URL: "" });
const api = apiClient();
const command = (id: string, type: string, fields = {}): Promise<{ body: { token: string } }> =>
  api.send("POST", `/incarnations/${id}/commands`, { type, ...fields });

/** What the demo lacks: a suspension, a disputed receipt, an erasure, an import, a credential and a token. */
async function addTheRest(): Promise<{ credential: string; token: string }> {
  const child = (id: string): object => ({ id, name: id });
  await api.post("/operations", {
    type: "activate",
    child: child("payer"),
    sponsor: "billing",
    scopes: ["payments.*"],
  });
  await command("payer", "commitment.create", { id: "erased", creditor: "customer:1", terms: "To be erased" });
  await api.post("/lineages/payer/erasures", { events: [4], reason: "A customer asked." });
  const refund = { key: "paid", action: "payments.refund", target: "order/1", params: { euros: 40 } };
  await command("payer", "effect.begin", refund);
  for (const transfer of [1, 2]) await command("payer", "effect.confirm", { key: "paid", receipt: { transfer } });
  await api.post("/operations", {
    type: "copy",
    mode: "replica",
    sequencer: "queue",
    parent: "payer",
    child: child("twin"),
  });
  await command("twin", "effect.begin", { ...refund, key: "unordered" });
  await command("payer", "authority.narrow", { scopes: ["payments.refund"] });

  const observations = [
    { type: "session", session: "imported", source: "claude-code", transcriptId: "imported", name: "An import" },
    { type: "compaction", session: "imported", ordinal: 1, summary: "Half-way through." },
  ];
  await api.post("/imports/observations", { observations });
  const { token } = await api.post("/tokens", { name: "auditors", role: "viewer" });
  return { credential: (await command("payer", "credential.issue")).body.token, token };
}

async function answersOf(lineages: string[]): Promise<Record<string, unknown>> {
  const answers: Record<string, unknown> = {};
  const keep = async (path: string): Promise<{ items: { id: string }[] }> => (answers[path] = await api.get(path));
  for (const id of lineages) {
    for (const part of ["", "/commitments", "/effects", "/policy", "/identity", "/events?limit=1000"])
      await keep(`/lineages/${id}${part}`);
    for (const incarnation of (await keep(`/lineages/${id}/incarnations`)).items)
      await keep(`/incarnations/${incarnation.id}`);
    await keep(`/reviews?lineage=${id}&brief=true`);
  }
  return answers;
}

await seedDemoIfNew();
const secrets = await addTheRest();
const answers = await answersOf([DEMO_LINEAGE, "payer", "imported"]);
const { file } = await backUpStore(join(scratch, "frozen.db"));
writeFileSync(join(fixture, "stemma.db.gz"), gzipSync(readFileSync(file)));
writeFileSync(join(fixture, "expected.json.gz"), gzipSync(JSON.stringify({ secrets, answers })));
await closeDatabase();
rmSync(scratch, { recursive: true });
