import type { z } from "zod";
import type { Caller, Role, StaffCaller } from "@/lib/contract/caller";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** A role admits those above it too. Only "signed-in" and "public" admit an agent's credential. */
export type Access = "public" | "signed-in" | Role;

/** By status: a JSON body's schema, the media types of any other body, or null for none. */
export type Answers = Record<number, z.ZodType | string | readonly string[] | null>;

/** The digest covers the path and the body. The service stores the first answer and replays it. */
export type Idempotency = { key: string; requestDigest: string };

export type ParamNames<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamNames<Rest> : never;
type CallerFor<A extends Access> = A extends "public" ? null : A extends "signed-in" ? Caller : StaffCaller;
type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

type AnswerFor<All extends Answers> = {
  [Status in keyof All]: All[Status] extends z.ZodType
    ? { status: Status; body: z.output<All[Status]>; headers?: HeadersInit }
    : All[Status] extends null
      ? { status: Status; body?: undefined; headers?: HeadersInit }
      : never;
}[keyof All];

export type Answer = Response | { status: number; body?: unknown; headers?: HeadersInit };

export type Call<Who = Caller | null, Params = Record<string, string>, Query = unknown, Body = unknown> = {
  caller: Who;
  params: Params;
  query: Query;
  body: Body;
  idempotency: Idempotency | undefined;
  request: Request;
};

type Description = {
  /** One line, for the API reference. */
  summary: string;
  description?: string;
  /** It reaches past single lineages, so a token limited to a label or a fleet may not call it. */
  storeWide?: boolean;
  /** It never stores its input as given, so a Stemma secret in it need not be refused. */
  acceptsSecrets?: boolean;
  /** 1 MiB unless given. */
  maxBodyBytes?: number;
};

export type Endpoint = Description & {
  method: Method;
  path: string;
  access: Access;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** The media types of a body that the handler reads itself, from `request.body`. The stream fails past the limit. */
  rawBody?: readonly string[];
  answers: Answers;
  handle(call: Call): Answer | Promise<Answer>;
};

/** An endpoint that keeps the exact types of what goes over the wire, from which its callers' types are made. */
type Typed<Wire> = Omit<Endpoint, keyof Wire> & Wire;

/**
 * One route under /api/v1. Its handler runs once the caller is admitted and the input is parsed, and says no by
 * throwing a `Refusal`. A query parameter that `query` does not name is refused.
 */
export function endpoint<
  const Verb extends Method,
  const Path extends `/${string}`,
  const Who extends Access,
  const All extends Answers,
  Query extends z.ZodObject | undefined = undefined,
  Body extends z.ZodType | undefined = undefined,
  const RawBody extends readonly string[] | undefined = undefined,
>(
  definition: Description & {
    method: Verb;
    path: Path;
    access: Who;
    query?: Query;
    body?: Body;
    rawBody?: RawBody;
    answers: All;
    handle(
      call: Call<CallerFor<Who>, Record<ParamNames<Path>, string>, Parsed<Query>, Parsed<Body>>,
    ): NoInfer<AnswerFor<All> | Response | Promise<AnswerFor<All> | Response>>;
  },
): NoInfer<Typed<{ method: Verb; path: Path; query?: Query; body?: Body; rawBody?: RawBody; answers: All }>> {
  return definition as typeof definition & Pick<Endpoint, "handle">;
}
