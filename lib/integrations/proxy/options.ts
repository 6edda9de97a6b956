import { localhostAllowedHostnames } from "@modelcontextprotocol/server";
import { z } from "zod";
import { readEnvironment } from "@/lib/environment";
import { parse } from "@/lib/contract/parse";
import { conversationKey } from "@/lib/contract/schema/fleets";
import { id } from "@/lib/contract/schema/primitives";
import type { Address } from "./listen";
import type { ServerPlace } from "./server-transport";

/** As they come from the command line. */
export type Flags = {
  fleet?: string;
  conversation?: string;
  rules?: string;
  url?: string;
  headerEnv?: string[];
  listen?: string;
  approvalWait: string;
  init?: boolean;
};

const SECONDS = "must be a whole number of seconds, from 0 to 86400";

const gateFlags = z.object({
  "--fleet": z.string("is required. Stemma's Connect page makes a fleet").pipe(id),
  "--conversation": conversationKey.optional(),
  "--approval-wait": z.string().regex(/^\d+$/, SECONDS).transform(Number).pipe(z.number().max(86_400, SECONDS)),
});

const environment = z.object({
  STEMMA_PROXY_TOKEN: z
    .string()
    .regex(/^[!-~]{16,}$/, "must be at least 16 characters of ASCII, without spaces")
    .optional(),
});

export function gateOptions(flags: Flags): { fleet: string; conversation: string; approvalWaitMs: number } {
  const given = { "--fleet": flags.fleet, "--conversation": flags.conversation, "--approval-wait": flags.approvalWait };
  const read = parse(gateFlags, given);
  const conversation = read["--conversation"] ?? `proxy-${crypto.randomUUID()}`;
  return { fleet: read["--fleet"], conversation, approvalWaitMs: read["--approval-wait"] * 1000 };
}

export function serverPlace([command, ...args]: string[], { url, headerEnv = [] }: Flags): ServerPlace {
  if (url === undefined) {
    if (!command) throw new Error("Name the MCP server: give its command after --, or its address with --url.");
    if (headerEnv.length > 0) throw new Error("--header-env is for a server at --url. Remove it.");
    return { command, args };
  }
  if (command) throw new Error("Give either --url or a command after --, not both.");
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address || !/^https?:$/.test(address.protocol))
    throw new Error("--url must be an address such as https://example.com/mcp.");
  if (address.username || address.password) throw new Error("--url must hold no credentials. Use --header-env.");
  return { url: address, headers: new Headers(headerEnv.map(headerFrom)) };
}

/** Its errors quote no value, since a secret may have been given by mistake. */
function headerFrom(pair: string): [string, string] {
  const [, header, variable] = /^([\w-]+)=([A-Za-z_]\w*)$/.exec(pair) ?? [];
  if (!header || !variable)
    throw new Error("--header-env takes a header and the name of a variable, as in Authorization=BANK_AUTHORIZATION.");
  const value = process.env[variable]?.trim();
  if (!value) throw new Error(`The variable that --header-env names for ${header} is not set. Set it to the value.`);
  if (!/^[ -~]+$/.test(value)) throw new Error(`${variable} must be one line of ASCII, to be the header ${header}.`);
  return [header, value];
}

export function listenAddress(given: string): Address {
  const [, hostname = "127.0.0.1", port] = /^(?:(\[[\da-f:.]+\]|[\w.-]+):)?(\d{1,5})$/i.exec(given) ?? [];
  if (!port || Number(port) > 65_535) throw new Error("--listen must be a port, or an address such as 127.0.0.1:3100.");
  const token = readEnvironment(environment).STEMMA_PROXY_TOKEN;
  if (!token && !localhostAllowedHostnames().includes(hostname))
    throw new Error(`Anyone who can reach ${hostname} could act for the fleet. Set STEMMA_PROXY_TOKEN to a secret.`);
  return { hostname, port: Number(port), token };
}
