import { Command } from "commander";
import { VERSION } from "../version";
import { addCommands } from "./commands";

const program = new Command("stemma")
  .description("Keeps each AI agent's lineage, duties, authority and effects in an append-only log.")
  .version(VERSION)
  .showHelpAfterError("Add --help to see how it is used.")
  .addHelpText("after", "\nCommands reach the local server, or the one that STEMMA_URL and STEMMA_TOKEN name.");
addCommands(program);

// The reader of a pipe, such as `head`, may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  const explained = error instanceof Error && process.env.STEMMA_LOG_LEVEL !== "debug";
  console.error("stemma:", explained ? error.message : error);
  process.exitCode ||= 1;
}
