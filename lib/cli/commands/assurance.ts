import type { Command } from "commander";

export function addAssuranceCommands(program: Command): void {
  void program;
}
