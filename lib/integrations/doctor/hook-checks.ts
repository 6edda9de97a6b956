// What can be wrong with the hooks of either program.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join, relative } from "node:path";
import { unique } from "@/lib/contract/lists";
import { fieldsOf } from "@/lib/importers/fields";
import { tryParse } from "@/lib/importers/reading/try-parse";
import { VERSION } from "@/lib/version";
import { type Connection, connectionIn } from "../agents/connection";
import { findIdentity, readIdentity } from "../agents/identity";
import type { ProgramName } from "../agents/program";
import { folderOf, projectFiles, userFile } from "../agents/settings-files";
import { IDENTITY_LIMIT } from "../claude-code/program";
import { messageOf, shellWord } from "../hook-support";
import type { AgentReport, Problem } from "./report";

export const shortPath = (file: string, folder: string): string =>
  file.startsWith(join(folder, "/")) ? relative(folder, file) : file;

/** The command that writes these hooks afresh in `place`, with nothing turned off. */
export function connectCommand(program: ProgramName, connection: Connection, place: string): string {
  const { file, shared, enforce } = connection;
  const identity = connection.identity && shortPath(findIdentity(connection.identity, folderOf(file)), place);
  const flags = [shared && "--shared", enforce && "--enforce", identity && `--identity ${shellWord(identity)}`];
  return ["stemma connect", program, ...flags].filter(Boolean).join(" ");
}

/** As in "Run `command` in /srv/shop.", where the place is left out if it is here. */
export const runIn = (command: string, place: string, here: string): string =>
  `Run \`${command}\`${place === here ? "" : ` in ${place}`}.`;

export function checkSettings(program: ProgramName, folder: string): AgentReport {
  const report: AgentReport = { connections: [], problems: [] };
  for (const file of unique([userFile(program), ...projectFiles(program, folder)])) {
    let connection: Connection | undefined;
    try {
      connection = connectionIn(program, file);
    } catch (error) {
      const problem = messageOf(error).replace(", so it was left as it is", "");
      report.problems.push({ code: "settings-invalid", problem, cure: "Correct that file." });
    }
    if (!connection) continue;
    const { enforce, identity = null, lacking, stemma } = connection;
    const cure = runIn(connectCommand(program, connection, folderOf(file)), folderOf(file), folder);
    report.connections.push({ via: "settings", file, enforcing: enforce, identity });
    report.problems.push(...checkProgram(stemma, cure));
    if (lacking.length > 0) {
      const problem = `The hooks are from an older release, or were edited, and miss ${lacking.join(", ")}.`;
      report.problems.push({ code: "hooks-outdated", problem, cure });
    }
    report.problems.push(...checkIdentity(program, identity, folder));
  }
  return report;
}

function locate(word: string): string | undefined {
  const places = word.includes("/") ? [word] : (process.env.PATH ?? "").split(delimiter).map((one) => join(one, word));
  return places.find((place) => existsSync(place));
}

/** Nothing that a settings file names is run: the project may be a stranger's. */
export function checkProgram(words: string[], cure: string): Problem[] {
  // Only a shell could say what the others stand for.
  const named = words.filter((word, index) => isAbsolute(word) || (index === 0 && /^[\w.-]+$/.test(word)));
  const gone = named.find((word) => !locate(word));
  if (gone && isAbsolute(gone))
    return [{ code: "program-moved", problem: `The hooks run ${gone}, which is no longer there.`, cure }];
  if (gone) {
    const install = gone === "stemma" ? "Run `npm link` in Stemma's folder." : `Put ${gone} on the PATH.`;
    return [{ code: "not-on-path", problem: `The hooks run ${gone}, which is not on the PATH.`, cure: install }];
  }
  const script = locate(words.at(-1) ?? "");
  const manifest = script && join(realpathSync(script), "../../../package.json");
  const { name, version } = fieldsOf(manifest && existsSync(manifest) && tryParse(readFileSync(manifest, "utf8")));
  if (name !== "stemma" || version === VERSION) return [];
  const problem = `The hooks run Stemma ${version} from ${script}, and this is ${VERSION}.`;
  return [{ code: "program-version", problem, cure: isAbsolute(words.at(-1) ?? "") ? cure : "Update that copy." }];
}

export function checkIdentity(program: ProgramName, identity: string | null, folder: string): Problem[] {
  if (!identity) return [];
  let length: number;
  try {
    length = readIdentity(findIdentity(identity, folder)).text.length;
  } catch (error) {
    return [
      {
        code: "identity-unreadable",
        problem: messageOf(error),
        cure: "Put the identity there, or connect with another file.",
      },
    ];
  }
  if (program !== "claude-code" || length <= IDENTITY_LIMIT) return [];
  const [size, limit] = [length, IDENTITY_LIMIT].map((count) => count.toLocaleString("en-GB"));
  const problem = `${identity} has ${size} characters. If it does not fit a hook's output, sessions are only told to read it.`;
  return [{ code: "identity-long", problem, cure: `Shorten it to ${limit}, which always fit.` }];
}

export function checkOnlyOne(program: ProgramName, { connections }: AgentReport, folder: string): Problem[] {
  const spare = connections.findLast(({ via }) => via === "settings");
  if (!spare || connections.length < 2) return [];
  const ways = connections.map(({ via, file }) => (via === "plugin" ? "the plugin" : shortPath(file, folder)));
  const undo = runIn(`stemma connect ${program} --undo`, folderOf(spare.file), folder);
  return [
    {
      code: "connected-twice",
      problem: `Every hook runs more than once, from ${new Intl.ListFormat("en-GB").format(ways)}.`,
      cure: connections.some(({ via }) => via === "plugin")
        ? `${undo} Or, to keep those hooks, disable the plugin under /plugin.`
        : `${undo} Then connect again, unless one set is left.`,
    },
  ];
}
