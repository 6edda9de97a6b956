// `npm run bench [area...]` runs scripts/bench/<area>.bench.ts on the production build, and prints one table.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { cpus } from "node:os";
import { installBrowser } from "./lib/browser.mjs";
import { buildAll } from "./lib/build.mjs";
import { TOOLSETS } from "./lib/install.mjs";
import { inProject, run, say, script } from "./lib/project.mjs";

const SUFFIX = ".bench.ts";

function measure(area) {
  say(`Measuring ${area}…`);
  const file = inProject("dist", `.bench-${process.pid}.json`);
  try {
    run(process.execPath, ["--import", "tsx", "scripts/bench/run-area.ts", area, file]);
    const results = JSON.parse(readFileSync(file, "utf8"));
    return results.map((row) => [
      row.what,
      row.measured,
      row.against,
      row.ratio,
      row.target,
      row.met ? "met" : "**missed**",
    ]);
  } catch {
    process.exitCode = 1;
    return [[area, "", "", "", "", "**failed to run**"]];
  } finally {
    rmSync(file, { force: true });
  }
}

await script(async () => {
  const areas = readdirSync(inProject("scripts/bench"))
    .filter((name) => name.endsWith(SUFFIX))
    .map((name) => name.slice(0, -SUFFIX.length));
  const asked = process.argv.slice(2);
  const unknown = asked.find((area) => !areas.includes(area));
  if (unknown) throw new Error(`There is no benchmark called '${unknown}'. Choose from ${areas.join(", ")}.`);

  await buildAll({ toolsets: TOOLSETS });
  await installBrowser();
  const heading = ["What", "Measured", "Against", "Ratio", "Target", "Result"];
  const rows = [heading, heading.map(() => "---"), ...(asked.length > 0 ? asked : areas).flatMap(measure)];
  console.log(`Node ${process.versions.node} on ${cpus().length} cores (${cpus()[0]?.model})\n`);
  console.log(rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
});
