import type { Command } from "commander";
import type { Flags } from "../../integrations/proxy/options";

const AFTER = `
Environment:
  STEMMA_TOKEN         an operator's token for the fleet. The server is given no STEMMA_ variable.
  STEMMA_PROXY_TOKEN   the bearer token that hosts must send to --listen; required beyond loopback

Examples:
  stemma proxy --init -- npx some-mcp-server
  stemma proxy --fleet refunds --rules rules.json -- npx some-mcp-server
  stemma proxy --fleet refunds --url https://example.com/mcp --header-env Authorization=BANK_AUTHORIZATION`;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addProxyCommands(program: Command): void {
  program
    .command("proxy")
    .summary("put the gate in front of any MCP server")
    .description(
      "Stand between an MCP host and a server, and take each call of a tool that is not read-only through the gate. " +
        "Everything else passes unchanged.",
    )
    .argument("[command...]", "after --, the command that starts the server")
    .option("--fleet <id>", "the fleet whose acts these are")
    .option("--rules <file>", "a JSON file that gives each tool's action, target and amount")
    .option("--conversation <key>", "for calls without _meta.threadId (default: a new one for this run)")
    .option("--url <address>", "a Streamable HTTP server, in place of a command")
    .option("--header-env <header=variable>", "send --url a header, with a variable's value; may be repeated", collect)
    .option("--listen <[host:]port>", "serve Streamable HTTP at /mcp, in place of standard input and output")
    .option("--approval-wait <seconds>", "how long a call waits for a person before it says so", "30")
    .option("--init", "write a first rules file from the server's tools, to --rules or rules.json")
    .addHelpText("after", AFTER)
    .action(async (command: string[], flags: Flags) => {
      const [{ runProxy, writeFirstRules }, { serverAddress }] = await Promise.all([
        import("../../integrations/proxy/run"),
        import("../server-address"),
      ]);
      const stop = new AbortController();
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
      // When a host leaves, the proxy still has receipts to record and a server to stop.
      process.stdout.removeAllListeners("error");
      try {
        if (flags.init) await writeFirstRules(command, flags, stop.signal);
        else await runProxy(command, flags, serverAddress(), stop.signal);
      } finally {
        // A process that the server has left behind can hold its pipes, and so this process, open.
        setTimeout(() => process.stdout.write("", () => process.exit()), 100).unref();
      }
    });
}
