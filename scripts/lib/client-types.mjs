import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { inProject } from "./project.mjs";

const CONFIG = inProject("scripts/lib/tsconfig.client.json");
const OWN_IMPORT = /(?<=from "|import\(")(@\/lib|\.\.?)(\/[^"]*)?(?=")/g;
const SERVER_SOURCE = /^(store|service|auth|server|api\/(?!schemas\/))/;

const pathFrom = (folder, file) => relative(folder, file).replaceAll("\\", "/");

/**
 * Writes the SDK's declarations, in a form that any of TypeScript's module resolutions can follow. Its sources take
 * types from the whole server, so only the files that the entry points' declarations lead to are written.
 */
export async function buildClientTypes() {
  const { default: ts } = await import("typescript");
  const { config } = ts.readConfigFile(CONFIG, ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, dirname(CONFIG));
  const program = ts.createProgram(fileNames, options);
  const sources = new Set(fileNames);

  function follow(source, specifier) {
    const target = ts.resolveModuleName(specifier, source, options, ts.sys).resolvedModule.resolvedFileName;
    if (SERVER_SOURCE.test(pathFrom(options.rootDir, target))) {
      throw new Error(`The SDK's declarations must not lead to the server's, but ${source} imports ${target}.`);
    }
    sources.add(target);
    return `./${pathFrom(dirname(source), target).replace(/\.ts$/, ".js")}`;
  }

  rmSync(options.outDir, { recursive: true, force: true });
  for (const source of sources) {
    const { diagnostics } = program.emit(program.getSourceFile(source), (file, declarations) => {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(
        file,
        declarations.replace(OWN_IMPORT, (specifier) => follow(source, specifier)),
      );
    });
    const messages = diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
    if (messages.length > 0) throw new Error(`${source} has no declarations. ${messages.join("\n")}`);
  }
}
