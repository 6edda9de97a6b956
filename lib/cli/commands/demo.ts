import type { Command } from "commander";
import { serverTransport } from "../server-transport";

export function addDemoCommands(program: Command): void {
  program
    .command("demo")
    .description("manage the demo")
    .command("remove")
    .description("take the demo out of the lists and of search")
    .action(async () => {
      await serverTransport().call("DELETE /demo");
      console.log("The demo is removed.");
    });
}
