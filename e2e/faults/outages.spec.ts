import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createScratchStore } from "../../lib/store/testing/scratch-store";
import { postgresPrograms, startPostgres } from "../../scripts/lib/postgres.mjs";
import { expect, test as base } from "../support";
import { DATABASES, ROUNDS } from "./databases";
import { activate, expectIntact, nothingYet, refund, workUntilFailure } from "./workload";

const UNAVAILABLE = /: 503 .*"code":"unavailable"/;
const canStartPostgres = DATABASES.includes("PostgreSQL") && Boolean(postgresPrograms());

const test = base.extend<{ smallDisk: string }>({
  smallDisk: async ({ scratchDir }, provide) => {
    const { status } = spawnSync("mount", ["-t", "tmpfs", "-o", "size=100m,mode=1777", "tmpfs", scratchDir]);
    test.skip(status !== 0, "needs the right to mount a small disk");
    await provide(scratchDir);
    execFileSync("umount", ["--lazy", scratchDir]);
  },
});

/** Runs agents into the fault, and checks how they were told and that the same server then carries on. */
async function rideOut(api, { strike, mend }) {
  const lineages = (await Promise.all(Array.from({ length: 8 }, () => activate(api)))).map(nothingYet);
  const spare = await activate(api);
  let acknowledged = 0;
  const count = () => void (++acknowledged === 30 && strike());
  const failures = await Promise.all(
    lineages.map((promised) =>
      workUntilFailure(api, promised.lineageId, promised, count).catch(({ message }) => message),
    ),
  );
  expect(failures).toEqual(lineages.map(() => expect.stringMatching(UNAVAILABLE)));

  expect(await api.send("GET", "/health")).toMatchObject({ status: 503, body: { code: "unavailable" } });

  await mend();
  expect(await api.post(`/incarnations/${spare}/commands`, refund("after"))).toMatchObject({ decision: "proceed" });
  expect(await api.get("/health")).toMatchObject({ status: "ok" });
  for (const promised of lineages) await expectIntact(api, promised);
}

function fullDisk(disk) {
  const filler = join(disk, "filler");
  return {
    strike() {
      const { bavail, bsize } = statfsSync(disk);
      expect(() => writeFileSync(filler, Buffer.alloc((bavail + 100) * bsize))).toThrow("ENOSPC");
    },
    mend: () => rmSync(filler),
  };
}

test("a full disk gives a 503, and the server recovers, on SQLite", async ({ smallDisk, startServer }) => {
  const { api } = await startServer({ env: { STEMMA_DATA_DIR: smallDisk } });
  await rideOut(api, fullDisk(smallDisk));
});

test.describe("on a PostgreSQL server of the test's own", () => {
  test.skip(!canStartPostgres, "needs TEST_DATABASE_URL and PostgreSQL's programs");

  async function withPostgres(options, work) {
    const postgres = await startPostgres(options);
    try {
      const store = await createScratchStore(postgres.url);
      await work(postgres, store);
      await store.remove();
    } finally {
      postgres.remove();
    }
  }

  test("a full disk gives a 503, and the server recovers", ({ smallDisk, startServer }) =>
    withPostgres({ under: smallDisk }, async (_, store) => {
      await rideOut((await startServer({ store })).api, fullDisk(smallDisk));
    }));

  test("a database crash gives a 503, and the server recovers", ({ startServer }) =>
    withPostgres({}, async (postgres, store) => {
      test.setTimeout(ROUNDS * 60_000);
      const { api } = await startServer({ store });
      for (let round = 0; round < ROUNDS; round++) await rideOut(api, { strike: postgres.crash, mend: postgres.start });
    }));
});
