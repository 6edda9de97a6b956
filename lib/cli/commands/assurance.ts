import type { Command, CommanderError } from "commander";

/** Commander exits with 1 on a mistyped flag, which a pipeline would take for a finding. */
const exitUnableToRun = ({ exitCode }: CommanderError): never => process.exit(exitCode === 0 ? 0 : 2);

export function addAssuranceCommands(program: Command): void {
  program
    .command("analyse")
    .alias("analyze")
    .summary("audit a transition from its document")
    .description(
      "Audit a transition that another system carried out, from its document alone. It needs no server. " +
        "It exits with 0 if continuation is permitted, 1 on a block, and 2 if the document cannot be read.",
    )
    .argument("<file>", "a JSON document, or - for standard input")
    .option("--json", "print the report as JSON")
    .exitOverride(exitUnableToRun)
    .action(async (file: string, flags: { json?: boolean }) => {
      const { analyseCommand } = await import("../assurance/analyse-command");
      await analyseCommand(file, flags);
    });

  program
    .command("drill")
    .summary("run the drills")
    .description(
      "Run the drills on the server, each in a scratch lineage. " +
        "It exits with 0 if all pass, 1 if one fails, and 2 if they cannot be run.",
    )
    .option("--policy <file>", "the policy to run them under, or - for standard input")
    .option("--json", "print the results as JSON")
    .exitOverride(exitUnableToRun)
    .action(async (flags: { policy?: string; json?: boolean }) => {
      const { drillCommand } = await import("../assurance/drill-command");
      await drillCommand(flags);
    });
}
