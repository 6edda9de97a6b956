import type { Command } from "commander";

export function addConnectCommands(program: Command): void {
  void program;
}
