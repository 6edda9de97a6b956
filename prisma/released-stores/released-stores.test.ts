import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { NDJSON } from "@/lib/api/frame/ndjson";
import { apiClient } from "@/lib/api/testing/api-client";
import { dataDir } from "@/lib/environment";
import { rebuildStore } from "@/lib/service/audit/maintenance";
import { upgradeReadTables } from "@/lib/service/audit/upgrade";
import { verifyStore } from "@/lib/service/audit/verify";
import { dialect, sqliteFile } from "@/lib/store/database";
import { readLogFile } from "@/lib/store/log/whole-log";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";

// Each folder here is a store that a release wrote, made by scripts/freeze-store.ts. They are never changed or removed.
const releases = readdirSync(import.meta.dirname).filter((name) => /^v\d/.test(name));

useScratchDatabase({ perTest: true });
const api = apiClient();

describe.each(releases)("a store of %s", (release) => {
  const unpacked = (name: string) => gunzipSync(readFileSync(join(import.meta.dirname, release, name)));
  const { secrets, answers } = JSON.parse(unpacked("expected.json.gz").toString());

  // Answers may gain fields, and may lose none.
  async function expectTheSameAnswers() {
    for (const [path, answer] of Object.entries(answers)) expect(await api.get(path), path).toMatchObject(answer);
  }

  test("opens whole, verifies, rebuilds to the same answers, and goes on working", async ({ skip }) => {
    skip(dialect() !== "sqlite", "the file is SQLite's");
    writeFileSync(sqliteFile(), unpacked("stemma.db.gz"));
    await expectTheSameAnswers();
    expect(await verifyStore()).toMatchObject({ ok: true, lineages: 3, erased: 1 });
    await upgradeReadTables();
    await expectTheSameAnswers();
    expect(await verifyStore()).toMatchObject({ ok: true });
    expect(await rebuildStore()).toEqual({ rebuilt: 3, refused: [] });
    await expectTheSameAnswers();

    expect(await api.as(secrets.token).get("/whoami")).toMatchObject({ role: "viewer" });
    const again = {
      type: "effect.begin",
      key: "paid",
      action: "payments.refund",
      target: "order/1",
      params: { euros: 40 },
    };
    expect(await api.as(secrets.credential).post("/incarnations/payer/commands", again)).toMatchObject({
      decision: "done",
    });
    const [{ id, plan }] = (await api.get("/reviews?lineage=payer&kind=fork")).items;
    const approval = {
      decision: "approve",
      basis: plan.basis,
      reason: "split",
      rules: [{ commitment: "erased", rule: "shared" }],
    };
    expect(await api.post(`/reviews/${id}/decision`, approval)).toMatchObject({ status: "approved" });
  });

  test("has a log that imports into a new store, with the same answers", async () => {
    const file = join(dataDir(), "released.db");
    writeFileSync(file, unpacked("stemma.db.gz"));
    const lines = [...(await readLogFile(file)).events].map((event) => JSON.stringify(event));
    expect((await api.send("POST", "/log", lines.join("\n"), { "content-type": NDJSON })).status).toBe(200);
    await expectTheSameAnswers();
  });
});
