import { once } from "node:events";
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import type { StemmaOptions } from "@/lib/client";
import { isOutage } from "@/lib/client/errors";
import { unique } from "@/lib/contract/lists";
import { allows } from "@/lib/contract/scopes";
import { FleetClient } from "@/lib/runtimes/fleet-client";
import { defaultAction } from "./act";
import { firstRules } from "./first-rules";
import { Gatekeeper } from "./gatekeeper";
import { messageOf, MOST_MESSAGE_BYTES, say } from "./messages";
import { type Flags, gateOptions, listenAddress, serverPlace } from "./options";
import { type Host, Relay } from "./relay";
import { misfits, readRules, type Rules } from "./rules";
import { type ServerPlace, transportTo } from "./server-transport";
import { surveyTools } from "./survey";
import { Upstream } from "./upstream";

/** A model is waiting, and its host gives up after a minute or so. */
const PATIENCE = { retries: 3, timeoutMs: 10_000 };

export async function writeFirstRules(command: string[], flags: Flags, stop: AbortSignal): Promise<void> {
  const { rules: path = "rules.json" } = flags;
  const place = serverPlace(command, flags);
  if (existsSync(path)) throw new Error(`${path} exists already. Move it away, or name another file with --rules.`);
  const tools = await surveyTools(place, stop);
  await writeFile(path, firstRules(tools), { flag: "wx" }).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(`Cannot write ${path} (${code}). Name another file with --rules.`);
  });
  say(`Wrote ${path}. Cut each target down to what makes two calls the same act, and then give it with --rules.`);
}

/** Checks all that it is given, and returns the function that joins a host to the server. */
export async function prepareProxy(
  command: string[],
  flags: Flags,
  stemma: StemmaOptions,
  stop: AbortSignal,
): Promise<(host: Host) => Promise<Relay>> {
  const place = serverPlace(command, flags);
  const options = gateOptions(flags);
  const rules = flags.rules === undefined ? new Map() : await fittingRules(flags.rules, place, stop);
  const fleet = new FleetClient({ ...PATIENCE, ...stemma, fleet: options.fleet });
  await requireFleet(fleet, rules);
  const gatekeeper = new Gatekeeper({ ...options, fleet, rules });
  return async (host) => {
    const relay = new Relay(host, await Upstream.open(await transportTo(place)), gatekeeper);
    await host.start();
    return relay;
  };
}

/** Serves until `stop`, or over standard input and output until either side has gone. */
export async function runProxy(
  command: string[],
  flags: Flags,
  stemma: StemmaOptions,
  stop: AbortSignal,
): Promise<void> {
  const stopped = once(stop, "abort");
  const address = flags.listen === undefined ? undefined : listenAddress(flags.listen);
  const connect = await prepareProxy(command, flags, stemma, stop);
  if (address) {
    const listener = await (await import("./listen")).listen(address, connect);
    say(`The proxy is listening at ${listener.url}`);
    return stopped.then(listener.close);
  }
  const host = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MOST_MESSAGE_BYTES });
  const relay = await connect(host);
  void stopped.then(() => relay.stop());
  // A terminal's Ctrl-C reaches the server too.
  if ((await relay.ended).serverLost && !stop.aborted)
    throw new Error("The MCP server has stopped, or has ended the session.");
}

async function fittingRules(path: string, place: ServerPlace, stop: AbortSignal): Promise<Rules> {
  const rules = await readRules(path);
  const faults = rules.size > 0 ? misfits(rules, await surveyTools(place, stop)) : [];
  if (faults.length > 0) throw new Error(faults.map((fault) => `${path}: ${fault}`).join("\n"));
  return rules;
}

/** A wrong fleet or token will not mend itself, as an outage does. */
async function requireFleet({ id, hasty }: FleetClient, rules: Rules): Promise<void> {
  try {
    const { scopesBeforePause: scopes } = await hasty.stemma.fleet(id);
    const actions = [...rules].flatMap(([tool, { pass, action = defaultAction(tool) }]) => (pass ? [] : action));
    const outside = unique(actions).filter((action) => !allows(scopes, action));
    if (outside.length > 0)
      say(`The fleet '${id}' may not do ${outside.join(", ")}. Until its ceiling is widened, those calls are refused.`);
  } catch (error) {
    if (!isOutage(error)) throw new Error(`Cannot use the fleet '${id}' with STEMMA_TOKEN. ${messageOf(error)}`);
    say(`${error.message} Until it answers, gated calls are refused.`);
  }
}
