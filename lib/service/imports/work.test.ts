import { expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { filesOf, Script, twoAtOneFile } from "@/lib/importers/claude-code/testing/script";
import { importFiles, lineageIn, rows } from "@/lib/importers/testing/import";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";

useScratchDatabase();
const api = apiClient();

test("an overlap says who wrote what and when, and is raised once", async () => {
  const { main, files } = twoAtOneFile();
  expect((await importFiles(api, files)).alerts).toBe(1);
  const [{ id, alert }] = (await lineageIn(api, main.id)).reviews;
  expect(alert.message).toMatch(
    /'Round prices' to 'cart.ts' at 2026-03-02 09:\d\d:\d\d UTC and 'Add tax' to 'cart.ts' at/,
  );
  expect(rows((await api.get(`/reviews/${id}/effects`)).items, "incarnationName", "target")).toEqual([
    ["Round prices", "cart.ts"],
    ["Add tax", "cart.ts"],
  ]);
  await api.post(`/reviews/${id}/decision`, { decision: "acknowledge", reason: "Seen." });
  expect((await importFiles(api, files)).alerts).toBe(0);
});

test("what an incarnation did is summed up over all its acts, and its builds and tests are paged apart", async () => {
  const script = new Script().prompt("Go").run("git commit -am Round", "[main 5eed1e5] Round");
  for (let n = 0; n < 30; n++)
    script
      .call("Write", { file_path: `/srv/shop/${n % 2}.ts` })
      .result()
      .run(`npm test -- ${n}`);
  await importFiles(api, filesOf(script.run("git push origin main")));
  const path = `/incarnations/${script.id}`;
  expect(await api.get(`${path}/work`)).toMatchObject({
    buildsAndTests: 30,
    groups: [
      { kind: "commit", items: [{ name: "5eed1e5", title: "Round" }] },
      { kind: "push", items: [{ name: "main" }] },
      { kind: "file", total: 2, items: [{ name: "1.ts", acts: 15 }, { name: "0.ts" }] },
    ],
  });

  const page = (query) => api.get(`${path}/effects?whose=own&limit=15&${query}`);
  const newest = await page("buildsAndTests=true&order=desc");
  const oldest = await page(`buildsAndTests=true&order=desc&cursor=${newest.next}`);
  expect([newest.total, oldest.next, (await page("buildsAndTests=false")).total]).toEqual([30, null, 32]);
  expect([...newest.items, ...oldest.items].map(({ target }) => target)).toEqual(
    Array.from({ length: 30 }, (_, n) => `npm test -- ${29 - n}`),
  );
  const asOf = oldest.items.at(-1).cause.seq;
  expect(await api.get(`${path}/work?asOf=${asOf}`)).toMatchObject({ buildsAndTests: 1, groups: [{}, { total: 1 }] });
});
