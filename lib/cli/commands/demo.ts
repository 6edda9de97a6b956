import type { Command } from "commander";
import { serverApi } from "../server-api";

export function addDemoCommands(program: Command): void {
  program
    .command("demo")
    .description("manage the demo")
    .command("remove")
    .description("take the demo out of the lists and of search")
    .action(async () => {
      await serverApi().fetch("/demo", { method: "DELETE" });
      console.log("The demo is removed.");
    });
}
