import type { JSONRPCRequest } from "@modelcontextprotocol/server";
import { z } from "zod";
import { envelopeOf, type Fields, isStateless, messageOf, say } from "./messages";
import { NoAnswer } from "./no-answer";
import type { Upstream } from "./upstream";

const LISTING_MS = 30_000;
const MOST_PAGES = 1000;
const MOST_LISTINGS_PER_CALL = 3;
/** Most servers say that their list keeps for no time at all, and a burst of calls should share one. */
const LEAST_LIFE_MS = 1000;

const toolSchema = z.object({
  name: z.string(),
  inputSchema: z.unknown().optional(),
  outputSchema: z.unknown().optional(),
  annotations: z.object({ readOnlyHint: z.boolean() }).optional().catch(undefined),
});

const pageSchema = z.object({
  tools: z.array(toolSchema.nullable().catch(null)),
  nextCursor: z.string().nullish(),
  ttlMs: z.number().catch(0),
});

export type Tool = z.infer<typeof toolSchema>;
export type Tools = Map<string, Tool>;
type Listing = { tools: Tools; expiresAt: number };

export const isReadOnly = (tool: Tool | undefined): boolean => tool?.annotations?.readOnlyHint === true;

export async function listTools(server: Upstream, envelope: Fields): Promise<Listing> {
  const signal = AbortSignal.timeout(LISTING_MS);
  const tools: Tools = new Map();
  let cursor: string | undefined;
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const answer = await server.askOwn("tools/list", { ...envelope, cursor }, { signal });
    if ("error" in answer) throw new Error(answer.error.message);
    const { data: page } = pageSchema.safeParse(answer.result);
    if (!page) throw new Error("Its answer is no list of tools.");
    for (const tool of page.tools) if (tool) tools.set(tool.name, tool);
    if (!page.nextCursor) return { tools, expiresAt: Date.now() + Math.max(page.ttlMs, LEAST_LIFE_MS) };
    cursor = page.nextCursor;
  }
  throw new Error(`Its list has over ${MOST_PAGES} pages.`);
}

/** What the server says of its tools. The proxy asks for itself, since a host need never list them. */
export class ToolList {
  #listing: Promise<Listing> | undefined;

  constructor(private readonly server: Upstream) {}

  forget(): void {
    this.#listing = undefined;
  }

  /** A tool of which nothing can be learnt is not known to be read-only, and so is gated. */
  async find(name: string, request: JSONRPCRequest): Promise<Tool | undefined> {
    for (let round = 0; round < MOST_LISTINGS_PER_CALL; round++) {
      const isNew = !this.#listing;
      const listing = (this.#listing ??= listTools(this.server, envelopeOf(request)));
      try {
        const { tools, expiresAt } = await listing;
        if (listing !== this.#listing) continue;
        // Without a session, the server tells of a change only those who have subscribed.
        const hasExpired = isStateless(request) && Date.now() > expiresAt;
        if (isNew || round > 0 || (tools.has(name) && !hasExpired)) return tools.get(name);
        this.forget();
      } catch (error) {
        this.forget();
        if (error instanceof NoAnswer && !error.mayHaveRun) throw error;
        say(`The server did not list its tools, so '${name}' is not known to be read-only. ${messageOf(error)}`);
        break;
      }
    }
    return undefined;
  }
}
