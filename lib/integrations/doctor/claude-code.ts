import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { type Connection, connectionIn } from "../agents/connection";
import { rootsOf, settingsFile, userFile } from "../agents/settings-files";
import { type Layer, layersAt, type Plugin, pluginIn } from "../claude-code/configuration";
import { shellWord, thisProgram } from "../hook-support";
import { checkIdentity, checkOnlyOne, checkProgram, checkSettings, connectCommand, shortPath } from "./hook-checks";
import type { AgentReport, Problem } from "./report";

const PROGRAM = "claude-code";

export function checkClaudeCode(folder: string, layers = layersAt(folder)): AgentReport {
  const report = checkSettings(PROGRAM, folder);
  const plugin = pluginIn(layers);
  if (plugin) {
    const { file, enforce: enforcing, identity = null } = plugin;
    report.connections.push({ via: "plugin", file, enforcing, identity });
    report.problems.push(...checkPlugin(plugin), ...checkIdentity(PROGRAM, identity, folder));
  }
  if (report.connections.length === 0) report.problems.push(...checkSharedAbove(folder));
  else report.problems.push(...checkSwitches(layers, plugin, folder), ...checkOnlyOne(PROGRAM, report, folder));
  return report;
}

/** Installs the plugin that came with this Stemma, for the same sessions and with the same options. */
function installCommand({ file, identity, enforce }: Plugin): string {
  const [, script = ""] = thisProgram();
  const scope = file === userFile(PROGRAM) ? "user" : basename(file) === "settings.json" ? "project" : "local";
  const options = [...(identity ? [`identity=${identity}`] : []), ...(enforce ? ["enforce=true"] : [])];
  const words = [
    "--marketplace",
    join(script, "../../../plugin"),
    "--scope",
    scope,
    ...options.flatMap((one) => ["--config", one]),
  ];
  return `claude plugin install stemma ${words.map(shellWord).join(" ")}`;
}

function checkPlugin(plugin: Plugin): Problem[] {
  const { isInstalled, folder, marketplace } = plugin;
  const install = installCommand(plugin);
  if (!isInstalled)
    return [
      { code: "plugin-missing", problem: "The plugin is enabled, but not installed.", cure: `Run \`${install}\`.` },
    ];
  const cure = `Run \`claude plugin marketplace remove ${shellWord(marketplace)}\`, and then \`${install}\`.`;
  if (folder && !existsSync(folder)) {
    const problem = `The plugin was installed from ${folder}, which is no longer there.`;
    return [{ code: "program-moved", problem, cure }];
  }
  // As plugin/run.sh chooses.
  const beside = folder && join(folder, "../dist/cli/stemma.js");
  return checkProgram(beside && existsSync(beside) ? ["node", beside] : ["stemma"], cure);
}

function checkSwitches(layers: Layer[], plugin: Plugin | undefined, folder: string): Problem[] {
  const setting = (name: string, among: Layer[]): Layer | undefined => {
    const layer = among.find(({ settings }) => name in settings);
    return layer?.settings[name] === true ? layer : undefined;
  };
  const managed = layers.filter(({ isManaged }) => isManaged);
  // A plugin that the administrator has enabled counts as theirs.
  const off = setting("disableAllHooks", plugin?.isManaged ? managed : layers);
  if (off) {
    const problem = `No hook runs, since ${shortPath(off.file, folder)} sets disableAllHooks.`;
    const cure = off.isManaged ? "Ask your administrator to remove that setting." : "Remove that setting.";
    return [{ code: "hooks-off", problem, cure }];
  }
  const only = !plugin?.isManaged && setting("allowManagedHooksOnly", managed);
  if (!only) return [];
  const problem = `Only an administrator's hooks run, since ${only.file} sets allowManagedHooksOnly.`;
  return [{ code: "managed-only", problem, cure: "Ask your administrator to enable Stemma's plugin in that file." }];
}

function checkSharedAbove(folder: string): Problem[] {
  const { top } = rootsOf(folder);
  let connection: Connection | undefined;
  try {
    connection = connectionIn(PROGRAM, settingsFile(PROGRAM, top, true));
  } catch {
    // It is not read from here in any case.
  }
  if (!connection) return [];
  const problem = `Claude Code reads ${connection.file} only for sessions that start in ${top}.`;
  const again = connectCommand(PROGRAM, connection, folder);
  return [{ code: "hooks-unread", problem, cure: `Start it there, or run \`${again}\` here.` }];
}
