import { prepareCommand } from "./lib/build.mjs";
import { inProject, script } from "./lib/project.mjs";

await script(async () => {
  await prepareCommand({ toolsets: ["example"] });
  const { tsImport } = await import("tsx/esm/api");
  const options = { parentURL: import.meta.url, tsconfig: inProject("tsconfig.json") };
  const { setUpDesk } = await tsImport("./example/set-up.ts", options);
  Object.assign(process.env, await setUpDesk());
});
await import("../docs/examples/refunds-desk/run.mjs");
