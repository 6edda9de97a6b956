import { z } from "zod";
import { dataDir, readEnvironment } from "./environment";

const PORT_RULE = "must be a whole number from 0 to 65535";

const environment = z.object({
  PORT: z.coerce.number(PORT_RULE).int(PORT_RULE).min(0, PORT_RULE).max(65535, PORT_RULE).default(3000),
  STEMMA_HOST: z.string().default("127.0.0.1"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must start with postgres:// or postgresql://; leave it unset to use SQLite")
    .optional(),
  STEMMA_DEMO: z.enum(["0", "1"], "must be 0 or 1").optional(),
  STEMMA_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
});

export interface Config {
  port: number;
  host: string;
  /** Holds the embedded database and the keys. */
  dataDir: string;
  /** Set when the store is on PostgreSQL. */
  databaseUrl: string | undefined;
  /** Whether a new store gets the demo lineages. */
  demo: boolean;
  logLevel: z.infer<typeof environment>["STEMMA_LOG_LEVEL"];
}

/** Reads the environment on each call, so keep it off hot paths. */
export function config(): Config {
  const env = readEnvironment(environment);
  return {
    port: env.PORT,
    host: env.STEMMA_HOST,
    dataDir: dataDir(),
    databaseUrl: env.DATABASE_URL,
    demo: env.STEMMA_DEMO ? env.STEMMA_DEMO === "1" : !env.DATABASE_URL,
    logLevel: env.STEMMA_LOG_LEVEL,
  };
}
