// The files in plugin/.claude-plugin. After a change, `npx vitest run scripts/plugin --update` writes them again.
import { hookTable } from "@/lib/integrations/agents/hook-table";
import { VERSION } from "@/lib/version";

const SCRIPT = "${CLAUDE_PLUGIN_ROOT}/run.sh";
const name = "stemma";
const author = { name: "Stemma" };
const description =
  "Records each session in Stemma, gives it its identity and duties, and can stop it repeating an act.";

// A plugin's hooks cannot depend on its options, so those on tool calls are always there, and the script decides.
const groups = {
  ...hookTable("claude-code", `sh "${SCRIPT}" call`, true),
  ...hookTable("claude-code", `sh "${SCRIPT}" hook`, false),
};

export const MANIFESTS = {
  "marketplace.json": { name, description, owner: author, plugins: [{ name, description, source: "./" }] },
  "plugin.json": {
    name,
    version: VERSION,
    description,
    author,
    userConfig: {
      identity: {
        type: "string",
        title: "Identity file",
        description: "A file that every session is given word for word. A relative path starts at the project's root.",
        default: "",
      },
      enforce: {
        type: "boolean",
        title: "Enforce",
        description: "Ask Stemma before each tool call that can change something.",
        default: false,
      },
    },
    mcpServers: { stemma: { command: "sh", args: [SCRIPT, "mcp"] } },
    hooks: Object.fromEntries(Object.entries(groups).map(([event, group]) => [event, [group]])),
  },
};
