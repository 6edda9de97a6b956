import { writeHistory } from "../../scripts/bench/histories/claude-code";
import { expect, type Api } from "../support";
import { test } from "./databases";

async function stateOf(api: Api) {
  const state = {};
  for (const { id, counts } of await api.list("/lineages")) {
    const rows = async (name: string) =>
      (await api.list(`/lineages/${id}/${name}`)).map((row) => `${row.id ?? row.key} ${row.status}`);
    state[id] = {
      counts,
      incarnations: await rows("incarnations"),
      commitments: await rows("commitments"),
      effects: await rows("effects"),
    };
  }
  return state;
}

test("an import whose server is killed halfway ends, when run again, as one that was not", async ({
  storeOn,
  startServer,
  scratchDir,
}) => {
  writeHistory(scratchDir, 30);
  const undisturbed = await startServer();
  await undisturbed.stemma(["import", scratchDir]);
  const whole = await stateOf(undisturbed.api);

  const store = await storeOn("SQLite");
  const doomed = await startServer({ store });
  const importing = doomed.stemma(["import", scratchDir]);
  await expect
    .poll(async () => (await doomed.api.list("/lineages")).length, { intervals: [5], timeout: 60_000 })
    .toBeGreaterThan(0);
  await doomed.stop("SIGKILL");
  expect((await importing).code).toBe(1);

  const server = await startServer({ store });
  expect(await stateOf(server.api)).not.toEqual(whole);
  expect((await server.stemma(["import", scratchDir])).code).toBe(0);
  expect(await stateOf(server.api)).toEqual(whole);
});
