import { buildAll } from "./lib/build.mjs";
import { script } from "./lib/project.mjs";

await script(buildAll);
