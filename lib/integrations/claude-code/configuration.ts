// What Claude Code's settings say of hooks in general, and of Stemma's plugin.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Fields, fieldsOf, textOf } from "@/lib/importers/fields";
import { readSettings } from "../agents/settings";
import { projectFiles, userFile } from "../agents/settings-files";

const MANAGED_FOLDER = process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";

export type Layer = { file: string; settings: Fields; isManaged: boolean };

/** `folder` is where it was installed from, if that was on this machine. `file` is the one that enables it. */
export type Plugin = {
  id: string;
  marketplace: string;
  file: string;
  isManaged: boolean;
  isInstalled: boolean;
  folder?: string;
  identity?: string;
  enforce: boolean;
};

/** Claude Code goes on without a file that it cannot read. */
function fieldsIn(file: string): Fields {
  try {
    return readSettings(file);
  } catch {
    return {};
  }
}

/** For a session that starts in this folder, the one that prevails first. */
export function layersAt(folder: string, managedFolder = MANAGED_FOLDER): Layer[] {
  const additions = join(managedFolder, "managed-settings.d");
  const names = existsSync(additions) ? readdirSync(additions).filter((name) => name.endsWith(".json")) : [];
  const managed = [join(managedFolder, "managed-settings.json"), ...names.sort().map((name) => join(additions, name))];
  return [userFile("claude-code"), ...projectFiles("claude-code", folder), ...managed]
    .map((file) => ({ file, settings: fieldsIn(file), isManaged: managed.includes(file) }))
    .reverse();
}

/** Undefined unless it is enabled. */
export function pluginIn(layers: Layer[]): Plugin | undefined {
  const switches = layers.flatMap((layer) =>
    Object.entries(fieldsOf(layer.settings.enabledPlugins)).map(([id, isOn]) => ({ ...layer, id, isOn })),
  );
  const enabled = switches.find(
    (one) => one.id.startsWith("stemma@") && one.isOn && one === switches.find(({ id }) => id === one.id),
  );
  if (!enabled) return undefined;
  const { id, file, isManaged } = enabled;
  // A project's own files cannot set a plugin's options.
  const options: Fields = Object.assign(
    {},
    ...layers
      .filter((layer) => layer.isManaged || layer.file === userFile("claude-code"))
      .map(({ settings }) => fieldsOf(fieldsOf(settings.pluginConfigs)[id]).options)
      .reverse(),
  );
  const marketplaces = fieldsIn(join(dirname(userFile("claude-code")), "plugins", "known_marketplaces.json"));
  const marketplace = id.slice("stemma@".length);
  const { source, path } = fieldsOf(fieldsOf(marketplaces[marketplace]).source);
  return {
    id,
    marketplace,
    file,
    isManaged,
    isInstalled: source !== undefined,
    folder: source === "directory" ? textOf(path) : undefined,
    identity: textOf(options.identity),
    enforce: String(options.enforce) === "true",
  };
}
