import { Option, type Command } from "commander";
import { FORMAT_NAMES } from "../../exporters/formats";
import type { ExportOptions } from "../export-lineage";

export function addExportCommands(program: Command): void {
  program
    .command("export")
    .description("write a lineage as a picture, a diagram, a provenance document or its log")
    .argument("[lineage]", "the lineage's id, or fleet/<id> for a fleet's own log")
    .addOption(
      new Option("--all", "write every lineage's log, to move or keep the store").conflicts([
        "node",
        "asOf",
        "direction",
      ]),
    )
    .addOption(
      new Option("-f, --format <format>", "what to write (default: by the file's extension, else ndjson)").choices(
        FORMAT_NAMES,
      ),
    )
    .option("-o, --output <file>", "write to a file, not to standard output")
    .option("--node <id>", "draw the part around this incarnation (default: the latest)")
    .option("--as-of <seq>", "draw the graph as it was after this event")
    .addOption(new Option("--direction <direction>", "the way that time runs in a picture").choices(["right", "down"]))
    .action(async (lineage: string | undefined, options: ExportOptions) => {
      const { exportLineage } = await import("../export-lineage");
      await exportLineage(lineage, options);
    });
}
