import { type ErrorCode, StemmaError } from "./errors";

/** Why a call failed. Each kind of program puts it in its own words, since each has its own cure. */
export type Failure =
  | { kind: "unreachable"; cause: unknown }
  | { kind: "not-stemma"; status: number }
  | { kind: "refused"; status: number; code: ErrorCode; detail: string; details: Record<string, unknown> };

/** Stemma refuses with an RFC 9457 problem document. Any other body is some other program's. */
export function failureOf(status: number, body: unknown): Failure {
  const { code, detail, ...details } = (body ?? {}) as Record<string, unknown>;
  return typeof code === "string" && typeof detail === "string"
    ? { kind: "refused", status, code: code as ErrorCode, detail, details }
    : { kind: "not-stemma", status };
}

export function errorOf(failure: Failure, message: string): StemmaError {
  if (failure.kind === "unreachable") return new StemmaError("unreachable", message, { cause: failure.cause });
  const { status } = failure;
  if (failure.kind === "refused") return new StemmaError(failure.code, message, { status, details: failure.details });
  // A proxy answers with a 5xx while the server behind it is down.
  return new StemmaError(status >= 500 ? "unreachable" : "not-stemma", message, { status });
}

/** Whether the same call may succeed later. */
export function mayPass({ status }: StemmaError): boolean {
  return status === undefined || status === 429 || status >= 500;
}
