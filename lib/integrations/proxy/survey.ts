import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  LATEST_PROTOCOL_VERSION,
  METHOD_NOT_FOUND,
  PROTOCOL_VERSION_META_KEY,
} from "@modelcontextprotocol/server";
import { VERSION } from "@/lib/version";
import { errorAnswer, type Fields, isRequest, messageOf } from "./messages";
import type { NoAnswer } from "./no-answer";
import { type ServerPlace, transportTo } from "./server-transport";
import { listTools, type Tools } from "./tool-list";
import { Upstream } from "./upstream";

const STATELESS_REVISION = "2026-07-28";
/** `npx` may have to download the server first. */
const START_MS = 120_000;

const clientInfo = { name: "stemma-proxy", version: VERSION };
/** Some servers list a tool only to a host that can serve it. Roots are left out: a server would wait for them. */
const capabilities = { sampling: {}, elicitation: { form: {}, url: {} } };

/** Lists a server's tools over a connection of its own, so that the handshake of the real one is the host's. */
export async function surveyTools(place: ServerPlace, signal: AbortSignal): Promise<Tools> {
  const server = await Upstream.open(await transportTo(place));
  server.onMessage = (message) => {
    if (!isRequest(message)) return;
    if (message.method === "ping") server.tell({ jsonrpc: "2.0", id: message.id, result: {} });
    else server.tell(errorAnswer(message, { code: METHOD_NOT_FOUND, message: "This client only lists tools." }));
  };
  try {
    return (await listTools(server, await greet(server, signal))).tools;
  } catch (error) {
    throw new Error(`Cannot list the server's tools. ${messageOf(error)}`);
  } finally {
    await server.close();
  }
}

/** Returns what each later request must carry: nothing, unless the server takes no handshake. */
async function greet(server: Upstream, stop: AbortSignal): Promise<Fields> {
  const signal = AbortSignal.any([stop, AbortSignal.timeout(START_MS)]);
  const hello = { protocolVersion: LATEST_PROTOCOL_VERSION, clientInfo, capabilities };
  const answer = await server.askOwn("initialize", hello, { signal }).catch((error: NoAnswer) => {
    if (error.mayHaveRun) throw error;
  });
  if (answer && "result" in answer) {
    server.tell({ jsonrpc: "2.0", method: "notifications/initialized" });
    return {};
  }
  return {
    _meta: {
      [PROTOCOL_VERSION_META_KEY]: STATELESS_REVISION,
      [CLIENT_INFO_META_KEY]: clientInfo,
      [CLIENT_CAPABILITIES_META_KEY]: capabilities,
    },
  };
}
