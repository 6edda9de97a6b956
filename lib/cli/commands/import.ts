import type { Command } from "commander";
import type { ImportFlags } from "../importing/import-command";

export function addImportCommands(program: Command): void {
  program
    .command("import")
    .summary("import agent histories")
    .description(
      "Import agent histories from files, folders, archives or a git repository. Only what is new is added. " +
        "It reads Claude Code, Codex, Copilot CLI, Gemini CLI, OpenCode, Pi, LangGraph and OpenTelemetry traces. " +
        "With no path, it offers the folders where coding agents keep theirs.",
    )
    .argument("[paths...]", "files or folders; the format is detected")
    .option("--watch", "go on importing as the files change")
    .option("--all", "also read the files that have not changed since they were imported")
    .option("-y, --yes", "with no path, import the usual folders without asking")
    .option("--json", "print the report as JSON; with --watch, one line for each change")
    .action(async (paths: string[], flags: ImportFlags) => {
      const { importCommand } = await import("../importing/import-command");
      await importCommand(paths, flags);
    });
}
