import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { render } from "mermaid";
import { desk } from "../lib/service/graph/testing/desk";
import { expect, test } from "./support";

const AWKWARD = `"a" <b>[x]</b> & (y)`;

test("an awkward name is text on the page, in the SVG and in the Mermaid diagram", async ({ page, api }) => {
  const lineage = await desk(api);
  await lineage.fork("root", ["a", "b"]);
  await lineage.command("a", { type: "rename", name: AWKWARD });
  await page.goto(lineage.path);
  await expect(page.getByRole("application").getByText(AWKWARD)).toBeVisible();

  async function download(format) {
    await page.getByRole("button", { name: "Export" }).click();
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("menuitem", { name: format }).click(),
    ]);
    return readFileSync(await file.path(), "utf8");
  }
  const textsOf = (svg) =>
    page.evaluate(
      (source) =>
        [...new DOMParser().parseFromString(source, "image/svg+xml").querySelectorAll("text")].map(
          (one) => one.textContent,
        ),
      svg,
    );

  expect(await textsOf(await download("SVG"))).toContain(AWKWARD);
  const { svg } = await render("diagram", await download("Mermaid"));
  expect((await textsOf(svg)).join().replace(/\s/g, "")).toContain(AWKWARD.replace(/\s/g, ""));
});

test("stemma export writes a file by its extension, or the log to standard output", async ({
  server,
  api,
  scratchDir,
}) => {
  const id = (await desk(api)).id("root");
  const picture = join(scratchDir, "graph.png");
  expect(await server.stemma(["export", id, "--output", picture])).toMatchObject({ code: 0 });
  expect(readFileSync(picture).subarray(1, 4).toString()).toBe("PNG");

  const { stdout } = await server.stemma(["export", id]);
  expect(JSON.parse(stdout.split("\n")[0])).toMatchObject({ lineageId: id, seq: 1 });

  const everything = await server.stemma(["export", "--all"]);
  expect(everything.stdout).toContain(stdout);
  expect(everything.stdout).toContain('"lineageId":"demo-refunds-desk"');

  const missing = await server.stemma(["export", "nobody", "--output", join(scratchDir, "log.ndjson")]);
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringContaining("there is no lineage 'nobody'") });
  expect(readdirSync(scratchDir)).toEqual(["graph.png"]);
});
