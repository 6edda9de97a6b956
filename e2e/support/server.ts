import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createScratchStore, type ScratchStore } from "../../lib/store/testing/scratch-store";
import { createApi, type Api } from "./api";
import { environmentWith, runStemma, STEMMA } from "./command";
import type { CommandOptions, CommandResult, Environment } from "./command";

export interface ServerOptions {
  /** Laid over the defaults: a free port, no demo, a random admin token. */
  env?: Environment;
  /** A store that outlives the server, or is shared with another. Without it the server gets its own, on SQLite. */
  store?: ScratchStore;
  /** What to run in place of this checkout's `stemma serve`. */
  command?: [string, ...string[]];
}

export interface Server {
  url: string;
  token: string;
  pid: number;
  store: ScratchStore;
  /** Calls the API as the admin. */
  api: Api;
  /** The variables that point a command or the SDK at this server. */
  env: Environment;
  stemma(args: string[], options?: CommandOptions): Promise<CommandResult>;
  /** Everything that it has printed and logged. */
  output(): string;
  /** Resolves with the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

const ADMIN_TOKEN = randomBytes(24).toString("hex");

/** Starts the production build, and resolves once it is serving. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const store = options.store ?? (await createScratchStore());
  const settings = { PORT: "0", STEMMA_DEMO: "0", STEMMA_ADMIN_TOKEN: ADMIN_TOKEN, ...store.env, ...options.env };
  const [program, ...args] = options.command ?? [process.execPath, STEMMA, "serve"];
  const child = spawn(program, args, { env: environmentWith(settings), stdio: ["ignore", "pipe", "pipe"] });
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  const ended = once(child, "close").then(async ([code]) => {
    process.off("exit", kill);
    if (!options.store) await store.remove();
    return code;
  });

  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", () => {
      const address = /is running at (\S+)\n/.exec(output)?.[1];
      if (address) resolve(address);
    });
    ended.then(() => reject(new Error(`The server did not start:\n${output}`)), reject);
  });

  const token = settings.STEMMA_ADMIN_TOKEN;
  const env = { ...store.env, STEMMA_URL: url, STEMMA_TOKEN: token };
  return {
    url,
    token,
    env,
    store,
    pid: child.pid ?? 0,
    api: createApi(url, token),
    stemma: (args, options) => runStemma(args, { ...options, env: { ...env, ...options?.env } }),
    output: () => output,
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return ended;
    },
  };
}
