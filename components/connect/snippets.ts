/** `packageFolder` is where this Stemma is installed, if the browser is on the same machine. */
export type Site = { url: string; packageFolder: string | null };

/** What the recipes are filled in with. `id` is an agent's or a fleet's. */
export type Wiring = Site & { id: string; credential: string; scopes: string[] };

export const AGENT_STAND_INS = { id: "INCARNATION_ID", credential: "CREDENTIAL", scopes: ["payments.refund"] };
export const FLEET_STAND_INS = { id: "FLEET_ID", credential: "TOKEN", scopes: ["payments.refund"] };

const shell = (word: string): string => (/^[\w@:/.=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** An action that the agent's scopes allow. */
export const actionOf = ({ scopes: [scope = "*"] }: Wiring): string => scope.replace("*", "example");

const folderOf = ({ packageFolder }: Site): string => packageFolder ?? "/path/to/stemma";

export const installation = (site: Site, packages: string[]): string =>
  ["npm install", shell(folderOf(site)), ...packages].join(" ");

export const pluginInstallation = (site: Site): string =>
  `claude plugin install stemma --scope local --config enforce=true \\\n  --marketplace ${shell(`${folderOf(site)}/plugin`)}`;

export const environment = ({ url, credential }: Wiring): string =>
  `export STEMMA_URL=${shell(url)}\nexport STEMMA_TOKEN=${credential}`;

export const sdkProgram = (wiring: Wiring): string => `import { Stemma } from "stemma/client";

const agent = await new Stemma().agent();

// Put this before the system prompt of every fresh session.
console.log(await agent.preamble());

const receipt = await agent.effect(
  { key: "example-1", action: ${JSON.stringify(actionOf(wiring))}, target: "example/1" },
  async () => {
    console.log("Acting. This happens once, however often you run it.");
    return { id: "receipt-1" };
  },
);
console.log(receipt);`;

function hostSettings(name: string, args: string[], { url, credential }: Wiring): string {
  const server = { command: "stemma", args, env: { STEMMA_URL: url, STEMMA_TOKEN: credential } };
  return JSON.stringify({ mcpServers: { [name]: server } }, null, 2);
}

export const mcpSettings = (wiring: Wiring): string => hostSettings("stemma", ["mcp"], wiring);

const FILE_SERVER = ["npx", "-y", "@modelcontextprotocol/server-filesystem", "."];

export const proxySettings = (wiring: Wiring): string =>
  hostSettings("files", ["proxy", "--fleet", wiring.id, "--", ...FILE_SERVER], wiring);

export function httpCalls(wiring: Wiring): string {
  const act = { type: "effect.begin", key: "example-3", action: actionOf(wiring), target: "example/3" };
  const receipt = { type: "effect.confirm", key: "example-3", receipt: { id: "receipt-3" } };
  const send = (command: object): string =>
    `curl "$AGENT/commands" -H "$AUTH" -H "Content-Type: application/json" \\\n  -d ${shell(JSON.stringify(command))}`;
  return [
    `AGENT="$STEMMA_URL/api/v1/incarnations/${wiring.id}"\nAUTH="Authorization: Bearer $STEMMA_TOKEN"`,
    `curl "$AGENT/preamble" -H "$AUTH"`,
    send(act),
    send(receipt),
  ].join("\n\n");
}

export const CHANNEL_SETTINGS = {
  webhook: `export STEMMA_WEBHOOK_URL=https://example.com/hooks/stemma
export STEMMA_WEBHOOK_SECRET="whsec_$(openssl rand -base64 32)"`,
  slack: `export STEMMA_SLACK_URL=https://hooks.slack.com/services/...`,
  mail: `export STEMMA_SMTP_URL=smtps://user:password@mail.example.com
export STEMMA_MAIL_FROM=stemma@example.com
export STEMMA_MAIL_TO=reviewers@example.com`,
};
