import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Transport } from "@modelcontextprotocol/server";
import { messageOf, MOST_MESSAGE_BYTES } from "./messages";

export type ServerPlace = { command: string; args: string[] } | { url: URL; headers: Headers };

const LIFE_CHECK_MS = 250;

/** The SDK takes the end of a server's output for its death, but a process that it started can hold that open. */
class ProcessTransport extends StdioClientTransport {
  constructor(
    private readonly command: string,
    args: string[],
  ) {
    // With Stemma's token, the server could settle its own acts.
    const inherited = Object.entries(process.env).filter(([name]) => !/^STEMMA_/i.test(name));
    const env = Object.fromEntries(inherited) as Record<string, string>;
    super({ command, args, env, maxBufferSize: MOST_MESSAGE_BYTES });
  }

  override async start(): Promise<void> {
    await super.start().catch((cause: unknown) => {
      throw new Error(`Cannot start the server '${this.command}' (${messageOf(cause)}). Check the command after --.`);
    });
    const { pid } = this;
    const watch = setInterval(() => {
      if (isAlive(pid)) return;
      clearInterval(watch);
      // Its last words may still be in the pipe.
      setTimeout(() => this.onclose?.(), LIFE_CHECK_MS).unref();
    }, LIFE_CHECK_MS).unref();
  }

  override async close(): Promise<void> {
    if (isAlive(this.pid)) await super.close();
  }
}

function isAlive(pid: number | null): boolean {
  try {
    return pid !== null && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

export async function transportTo(place: ServerPlace): Promise<Transport> {
  if ("command" in place) return new ProcessTransport(place.command, place.args);
  const { HttpTransport } = await import("./http-transport");
  return new HttpTransport(place.url, place.headers);
}
