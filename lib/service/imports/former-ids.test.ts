import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { checkoutStory, filesOf, Script, STORY } from "@/lib/importers/claude-code/testing/script";
import { effectOf } from "@/lib/importers/git/commits";
import { Repository } from "@/lib/importers/git/testing/repository";
import { importPaths } from "@/lib/importers/node/import-paths";
import { importFiles, lineageIn, NOTHING } from "@/lib/importers/testing/import";
import { jsonl, observe } from "@/lib/importers/testing/read";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";

useScratchDatabase();
const api = apiClient();

const send = (observations) => api.post("/imports/observations", { observations });
const dated = (id) => `2026-01-15-${id}`;

test("a transcript that is on record under its dated id goes on from there", async () => {
  const { main, helper, fork, files } = checkoutStory();
  const withDate = (text) => text.replaceAll(main.id, dated(main.id));
  await send(JSON.parse(withDate(JSON.stringify((await observe(files)).observations))));
  const importAll = () =>
    importFiles(
      api,
      Object.fromEntries([main, helper, fork].map(({ path, records }) => [path, withDate(jsonl(records))])),
    );

  expect(await importAll()).toMatchObject({ added: NOTHING, alerts: 0, warnings: [], lineages: [dated(main.id)] });
  main.compact().run("make more");
  expect((await importAll()).added).toEqual({ ...NOTHING, incarnations: 1, effects: 1 });
  expect((await lineageIn(api, dated(main.id))).operations).toEqual({ ...STORY, handoff: 2 });
});

test.each([false, true])("a commit on record under a dated id is not added again (transcript: %s)", async (isKnown) => {
  const home = mkdtempSync(join(tmpdir(), "stemma-git-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const [repository, script] = [new Repository(home), new Script().turn("Add a cart")];
  const session = dated(script.id);
  const sha = repository.commit(`Add a cart\n\nEntire-Session: ${session}`);
  if (isKnown) await importFiles(api, filesOf(script));
  await send([
    { type: "session", session, source: "git", transcriptId: session, provisional: true },
    { type: "effect", session, outcome: "succeeded", ...effectOf({ sha, message: "Add a cart" }, session) },
  ]);

  expect((await importPaths([repository.folder], api.transport)).added).toEqual(NOTHING);
  repository.commit(`Add a till\n\nEntire-Session: ${session}`);
  expect(await importPaths([repository.folder], api.transport)).toMatchObject({
    added: { ...NOTHING, effects: 1 },
    lineages: [isKnown ? script.id : session],
  });
  expect((await importFiles(api, filesOf(script))).added).toEqual(NOTHING);
});
