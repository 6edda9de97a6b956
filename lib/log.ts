import type { DestinationStream, Logger } from "pino";
import { processWide } from "./process-wide";

// Turbopack cannot bundle pino, and would import it under a name that an installed package does not have.
const { destination, pino, stdSerializers, stdTimeFunctions } = await import(/* turbopackIgnore: true */ "pino");

const SECRET_FIELDS = ["authorization", "cookie", "password", "secret", "token"];

/** Secrets can also sit inside text, such as an error's message. Each pattern stops at JSON's quotes and escapes. */
const SECRETS_IN_TEXT = [
  /(\bstemma_[a-z]+_)[0-9a-f]{64}/g,
  /(\bwhsec_)[\w+/=]{8,}/g,
  /(\bBearer )[^\s"\\]+/gi,
  /([?&](?:token|code|password|secret)=)[^\s"\\&]+/gi,
  /(\b[a-z]+:\/\/[^\s"\\:/@]*:)[^\s"\\/]+(?=@)/gi,
];

function withoutSecrets(line: string): string {
  return SECRETS_IN_TEXT.reduce((text, pattern) => text.replace(pattern, "$1[redacted]"), line);
}

export function createLog(stream: DestinationStream): Logger {
  return pino(
    {
      base: { pid: process.pid },
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: stdSerializers.err, error: stdSerializers.err },
      redact: { paths: SECRET_FIELDS.flatMap((field) => [field, `*.${field}`]), censor: "[redacted]" },
      hooks: { streamWrite: withoutSecrets },
    },
    stream,
  );
}

/** One JSON object a line, on standard error. `stemma serve` sets the level. */
export const log: Logger = processWide("log", () => createLog(destination({ fd: 2, sync: true })));
