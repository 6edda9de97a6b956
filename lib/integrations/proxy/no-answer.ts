import { INTERNAL_ERROR, type JSONRPCErrorResponse, SdkHttpError } from "@modelcontextprotocol/server";
import { z } from "zod";
import { messageOf } from "./messages";

/** The statuses with which a server turns a request away at the door. */
const TURNED_AWAY = [400, 401, 403, 404, 405, 406, 413, 415, 429];
const NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];

const errorBody = z.object({ error: z.object({ code: z.int(), message: z.string(), data: z.unknown().optional() }) });

/** A request that the server will not answer. `forHost` is the error to give in its place. */
export class NoAnswer extends Error {
  override readonly name = "NoAnswer";

  constructor(
    message: string,
    readonly mayHaveRun: boolean,
    readonly forHost: JSONRPCErrorResponse["error"] = { code: INTERNAL_ERROR, message },
  ) {
    super(message);
  }

  static fromSending(error: unknown): NoAnswer {
    if (error instanceof SdkHttpError) {
      const cure = [401, 403].includes(error.status) ? " Check the credentials that --header-env gives it." : "";
      const message = `The MCP server answered HTTP ${error.status}.${cure}`;
      return new NoAnswer(message, !TURNED_AWAY.includes(error.status), cure ? undefined : errorIn(error.data.text));
    }
    const { code } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
    if (code && NEVER_CONNECTED.includes(code)) return new NoAnswer(`Cannot reach the MCP server (${code}).`, false);
    return new NoAnswer(`The connection to the MCP server failed (${code ?? messageOf(error)}).`, true);
  }
}

/** A host tells which revision a server speaks from such errors, so they go on as they are. */
function errorIn(body: unknown): JSONRPCErrorResponse["error"] | undefined {
  try {
    return errorBody.parse(JSON.parse(String(body))).error;
  } catch {
    return undefined;
  }
}
