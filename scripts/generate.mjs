import { generate } from "./lib/generate.mjs";
import { script } from "./lib/project.mjs";

await script(generate);
