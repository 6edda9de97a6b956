import type { Command } from "commander";
import { addAssuranceCommands } from "./assurance";
import { addAuditCommands } from "./audit";
import { addConnectCommands } from "./connect";
import { addDemoCommands } from "./demo";
import { addExportCommands } from "./export";
import { addImportCommands } from "./import";
import { addMcpCommands } from "./mcp";
import { addProxyCommands } from "./proxy";
import { addServeCommands } from "./serve";

export function addCommands(program: Command): void {
  addServeCommands(program);
  addImportCommands(program);
  addExportCommands(program);
  addConnectCommands(program);
  addMcpCommands(program);
  addProxyCommands(program);
  addAssuranceCommands(program);
  addAuditCommands(program);
  addDemoCommands(program);
}
