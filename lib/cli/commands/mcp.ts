import type { Command } from "commander";

export function addMcpCommands(program: Command): void {
  program
    .command("mcp")
    .summary("serve an agent's tools over MCP")
    .description(
      "Serve the Model Context Protocol on standard input and output. It speaks as the agent whose credential is in " +
        "STEMMA_TOKEN. With no credential and no --incarnation, it serves the sessions that hooks have recorded.",
    )
    .option("--incarnation <id>", "with an operator's token, speak as this incarnation and those that follow it")
    .action(async ({ incarnation }: { incarnation?: string }) => {
      const [{ serveMcp }, { serverAddress }] = await Promise.all([
        import("../../integrations/mcp/server"),
        import("../server-address"),
      ]);
      serveMcp({ ...serverAddress(), incarnation });
    });
}
