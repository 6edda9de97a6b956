import pTimeout from "p-timeout";
import { z } from "zod";
import { Refusal } from "../contract/refusal";
import { log } from "../log";
import { dialect } from "../store/database";
import { probeDatabase } from "../store/health";
import { VERSION } from "../version";

const PATIENCE_MS = 5000;

export const healthSchema = z.object({
  status: z.literal("ok"),
  version: z.string(),
  database: z.enum(["sqlite", "postgresql"]),
});

export async function checkHealth(): Promise<z.infer<typeof healthSchema>> {
  try {
    await pTimeout(probeDatabase(), { milliseconds: PATIENCE_MS });
    return { status: "ok", version: VERSION, database: dialect() };
  } catch (error) {
    log.warn({ reason: (error as Error).message }, "The health check failed");
    throw new Refusal("unavailable", "The database cannot be reached or is full. The server's log has the cause.");
  }
}
