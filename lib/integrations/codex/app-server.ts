// Only Codex can say which hooks it would run, since its trust in each rests on a hash of its own.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { z } from "zod";
import { parse } from "@/lib/contract/parse";
import { fieldsOf } from "@/lib/importers/fields";
import { tryParse } from "@/lib/importers/reading/try-parse";
import { VERSION } from "@/lib/version";

const PATIENCE_MS = 10_000;

const hook = z.object({ command: z.unknown().optional(), enabled: z.boolean(), trustStatus: z.string() });
const listing = z.object({
  hooks: z.array(hook),
  warnings: z.array(z.string()),
  errors: z.array(z.object({ message: z.string() })),
});
const ANSWERS = {
  list: z.object({ data: z.tuple([listing]) }),
  config: z.object({
    config: z.object({ features: z.object({ hooks: z.unknown().optional() }).nullish() }),
    layers: z.array(z.object({ disabledReason: z.string().nullish() })).nullish(),
  }),
  rules: z.object({ requirements: z.object({ allowManagedHooksOnly: z.boolean().nullish() }).nullish() }),
};

export type CodexView = {
  hooks: z.infer<typeof hook>[];
  complaints: string[];
  projectUntrusted: boolean;
  hooksOff: boolean;
  managedOnly: boolean;
};

export async function askCodex(cwd: string): Promise<CodexView> {
  const child = spawn("codex", ["app-server"], { cwd, stdio: ["pipe", "pipe", "ignore"] });
  const lines = createInterface({ input: child.stdout });
  const replies = lines[Symbol.asyncIterator]();
  let cause = "'codex app-server' ended without an answer.";
  const giveUp = (why: string): void => {
    cause = why;
    lines.close();
  };
  child.on("error", () => giveUp("'codex' is not on the PATH."));
  // Its end is noticed on the other side.
  child.stdin.on("error", () => {});
  const timer = setTimeout(giveUp, PATIENCE_MS, "'codex app-server' did not answer in time.");

  async function ask(method: string, params?: object): Promise<unknown> {
    child.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`);
    for (let line = await replies.next(); !line.done; line = await replies.next()) {
      const { id, result, error } = fieldsOf(tryParse(line.value));
      if (id !== method) continue;
      if (error) throw new Error(`It refused ${method}: ${fieldsOf(error).message}`);
      return result;
    }
    throw new Error(cause);
  }

  try {
    await ask("initialize", { clientInfo: { name: "stemma", version: VERSION } });
    const what = "Its answer";
    const [{ hooks, warnings, errors }] = parse(ANSWERS.list, await ask("hooks/list", { cwds: [cwd] }), what).data;
    const complaints = [...errors.map(({ message }) => message), ...warnings];
    const { config, layers } = parse(ANSWERS.config, await ask("config/read", { cwd, includeLayers: true }), what);
    const { requirements } = parse(ANSWERS.rules, await ask("configRequirements/read"), what);
    return {
      hooks,
      complaints,
      projectUntrusted: Boolean(layers?.some(({ disabledReason }) => disabledReason)),
      hooksOff: config.features?.hooks === false,
      managedOnly: Boolean(requirements?.allowManagedHooksOnly),
    };
  } finally {
    clearTimeout(timer);
    child.stdin.end();
    child.stdout.destroy();
    child.kill();
    child.unref();
  }
}
