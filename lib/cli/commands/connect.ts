import { Argument, type Command } from "commander";
import { PROGRAM_NAMES, type ProgramName } from "@/lib/integrations/agents/program";
import type { AgentFlags } from "../connecting/connect-command";

const SHARED = {
  "claude-code": "use .claude/settings.json, which the team shares, and call stemma from the PATH",
  codex: "call stemma from the PATH, so that the team can share .codex/hooks.json",
};

export function addConnectCommands(program: Command): void {
  const connect = program.command("connect").description("connect a coding tool in this project to Stemma");
  for (const name of PROGRAM_NAMES) {
    connect
      .command(name)
      .description("add hooks that record each session and give it its preamble")
      .option("--identity <file>", "a file of yours that every session is given word for word")
      .option("--enforce", "ask Stemma before each tool call that can change something")
      .option("--shared", SHARED[name])
      .option("--undo", "remove the hooks")
      .action(async (flags: AgentFlags) => (await import("../connecting/connect-command")).connectAgent(name, flags));
  }
  connect
    .command("git")
    .description("add hooks that put an agent's transcript id in its commits, and record them")
    .option("--undo", "remove the hooks")
    .action(async (flags: { undo?: boolean }) => (await import("../connecting/connect-command")).connectGit(flags));

  program
    .command("doctor")
    .description("say what is connected here, what is silently off, and how to put it right")
    .option("--json", "print JSON")
    .action(async (flags: { json?: boolean }) => (await import("../connecting/doctor-command")).doctorCommand(flags));

  // These are here for their help. lib/cli/entry.ts runs them from a bundle of their own.
  const hook = program.command("hook").description("what the hooks from 'stemma connect' run");
  for (const name of PROGRAM_NAMES) {
    hook
      .command(name)
      .description("read a hook's JSON on standard input, record what it says, and print the answer")
      .option("--identity <file>", "the file that holds the identity")
      .option("--enforce", "ask Stemma before each tool call that can change something")
      .option("--background", "do not wait for a turn to be imported");
  }
  hook
    .command("git")
    .description("add the trailer to a commit's message, or record the commit")
    .addArgument(new Argument("<hook>").choices(["prepare-commit-msg", "post-commit", "post-merge"]))
    .argument("[arguments...]", "what git gave the hook");
  hook
    .command("catch-up", { hidden: true })
    .addArgument(new Argument("<program>").choices(PROGRAM_NAMES))
    .arguments("<session> [transcript]")
    .option("--asked-until <time>")
    .action(async (name: ProgramName, id: string, path: string | undefined, flags: { askedUntil?: string }) => {
      await (await import("../connecting/catch-up-command")).catchUpCommand({ program: name, id, path, ...flags });
    });

  program
    .command("blame")
    .description("show the incarnation that made a commit, with its duties and decisions")
    .argument("[commit]", "a SHA, or any name that git knows", "HEAD")
    .option("--json", "print JSON")
    .action(async (commit: string, flags: { json?: boolean }) => {
      await (await import("../connecting/blame-command")).blameCommand(commit, flags);
    });
}
