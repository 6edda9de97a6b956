import { fstatSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { decodeText } from "@/lib/importers/reading/decode";
import { tryParse } from "@/lib/importers/reading/try-parse";
import { catchUpThrough } from "@/lib/integrations/agents/catching-up";
import { runHook } from "@/lib/integrations/agents/hook";
import { findIdentity } from "@/lib/integrations/agents/identity";
import { parseHookInput } from "@/lib/integrations/agents/input";
import { claudeCodeProgram } from "@/lib/integrations/claude-code/program";
import { codexProgram } from "@/lib/integrations/codex/program";
import { thisProgram } from "@/lib/integrations/hook-support";
import { hookTransport } from "./hook-transport";

const OPTIONS = {
  identity: { type: "string" },
  enforce: { type: "boolean" },
  background: { type: "boolean" },
} as const;

export async function agentHook(name: string, args: string[]): Promise<void> {
  const program = name === "codex" ? codexProgram : claudeCodeProgram;
  const { identity, ...flags } = parseArgs({ args, options: OPTIONS }).values;
  const json = fstatSync(0).isCharacterDevice() ? undefined : tryParse(decodeText(readFileSync(0)));
  if (json === undefined) throw new Error(`This reads the JSON that ${program.title} gives a hook on standard input.`);
  const input = parseHookInput(json);
  // One program may run inside the other, and then has its variables.
  const [project, envFile] =
    program === claudeCodeProgram ? [process.env.CLAUDE_PROJECT_DIR, process.env.CLAUDE_ENV_FILE] : [];
  const output = await runHook(input, {
    ...flags,
    program,
    envFile,
    identityFile: identity && findIdentity(identity, project || process.cwd()),
    connect: hookTransport,
    catchUp: catchUpThrough(thisProgram()),
  });
  // `console` takes a tenth of a hook's time to set up.
  if (output.systemMessage) writeFileSync(2, `${output.systemMessage}\n`);
  writeFileSync(1, `${JSON.stringify(output)}\n`);
}
