import { generate } from "./lib/generate.mjs";
import { install } from "./lib/install.mjs";
import { runTool, script } from "./lib/project.mjs";

await script(async () => {
  await install(["checks", "example"]);
  await generate();
  runTool("tsx", "tsx", ["scripts/api-docs/write.ts"]);
});
