// npm runs this before it packs Stemma, and when it installs Stemma from git. The package ships ready built.
import { resolve } from "node:path";
import { buildAll, removeOldChunks } from "./lib/build.mjs";
import { ROOT, script } from "./lib/project.mjs";

// It also runs after `npm install` in a clone, where `npm start` builds when there is a need.
const installingHere = process.env.npm_command !== "pack" && resolve(process.env.INIT_CWD ?? "") === resolve(ROOT);

if (!installingHere) {
  // `npm install --global` passes its mode on, and the build's own tools would then not be installed here.
  for (const name of Object.keys(process.env)) {
    if (/^npm_config_(global|prefix|location|dry_run)$/i.test(name)) delete process.env[name];
  }
  await script(async () => {
    await buildAll({ native: false });
    removeOldChunks(0);
  });
}
