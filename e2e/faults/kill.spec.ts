import { expect } from "../support";
import { DATABASES, ROUNDS, test } from "./databases";
import { activate, expectIntact, newChild, nothingYet, workUntilFailure, type Promised } from "./workload";

const LINEAGES = 4;
const AGENTS_IN_EACH = 4;

async function newTeam(api) {
  const promised = nothingYet(await activate(api));
  const children = Array.from({ length: AGENTS_IN_EACH }, () => newChild("agent"));
  await api.post("/operations", { type: "fork", parent: promised.lineageId, children });
  return { promised, agents: children.map(({ id }) => id) };
}

for (const database of DATABASES) {
  test(`kill -9 under concurrent writes loses nothing and halves nothing, on ${database}`, async ({
    storeOn,
    startServer,
  }) => {
    test.setTimeout(ROUNDS * 60_000);
    const store = await storeOn(database);
    const everything: Promised[] = [];
    let total = 0;

    for (let round = 0; round < ROUNDS; round++) {
      const server = await startServer({ store });
      const teams = await Promise.all(Array.from({ length: LINEAGES }, () => newTeam(server.api)));
      everything.push(...teams.map(({ promised }) => promised));

      // The count and the delay vary, so that the kill lands in every kind of write and at every stage of it.
      const killAt = total + 40 + ((round * 37) % 100);
      const acknowledged = () => {
        if (++total === killAt) setTimeout(() => server.stop("SIGKILL"), round % 7);
      };
      const failures = await Promise.all(
        teams.flatMap(({ promised, agents }) =>
          agents.map((agent) =>
            workUntilFailure(server.api, agent, promised, acknowledged).catch((error) => error.message),
          ),
        ),
      );
      expect(failures.filter((message) => !/^(fetch failed|terminated)$/.test(message))).toEqual([]);
    }

    const { api } = await startServer({ store });
    for (const promised of everything) await expectIntact(api, promised);
    console.log(`${database}: ${ROUNDS} kills, ${total} acknowledged writes, all found`);
  });
}
