// The API's types, worked out from its own definitions. Nothing here exists at run time.
import type { z } from "zod";
import type { ParamNames } from "../api/frame/endpoint";
import type { endpoints } from "../api/routes/index";
import type { Page } from "../api/schemas/lineage";
import type { CallOptions, WriteOptions } from "./options";

type Definitions = { [One in (typeof endpoints)[number] as `${One["method"]} ${One["path"]}`]: One };

/** A method and a path's pattern, such as "GET /lineages/{id}". */
export type Route = keyof Definitions;

type ParamsOf<Path> = [ParamNames<Path>] extends [never]
  ? { params?: undefined }
  : { params: Record<ParamNames<Path>, string> };

/** A number or a flag is given as itself, although it travels as text. A list of one may be given as its item. */
type QueryValue<Sent, Parsed> = unknown extends Sent
  ? Parsed | (Parsed extends (infer Item)[] ? Item : never)
  : NonNullable<Parsed> extends boolean
    ? Parsed
    : Sent;

type QueryFields<Sent, Parsed> = {
  [Name in keyof Sent]:
    QueryValue<Sent[Name], Parsed[Name & keyof Parsed]> | (object extends Pick<Sent, Name> ? null : never);
};

type QueryOf<Schema> = [Schema] extends [never]
  ? { query?: undefined }
  : object extends z.input<Schema>
    ? { query?: QueryFields<z.input<Schema>, z.output<Schema>> }
    : { query: QueryFields<z.input<Schema>, z.output<Schema>> };

type BodyOf<Schema, MediaType> = [Schema | MediaType] extends [never]
  ? { body?: undefined }
  : [Schema] extends [never]
    ? { body: Blob | ReadableStream<Uint8Array>; contentType: MediaType }
    : { body: z.input<Schema> };

type ContentOf<Answer> = Answer extends z.ZodType ? z.output<Answer> : Answer extends null ? undefined : Response;

type Shapes = {
  [R in Route]: Definitions[R] extends infer One extends (typeof endpoints)[number]
    ? {
        target: ParamsOf<R> & QueryOf<NonNullable<One["query"]>>;
        input: ParamsOf<R> &
          QueryOf<NonNullable<One["query"]>> &
          BodyOf<NonNullable<One["body"]>, NonNullable<One["rawBody"]>[number]> &
          (R extends `GET ${string}` ? CallOptions : WriteOptions);
        answer: ContentOf<One["answers"][keyof One["answers"]]>;
      }
    : never;
};

/** What a route's address is made of: its `params` and its `query`. */
export type Target<R extends Route> = Shapes[R]["target"];

/** All that a call takes: its target, its `body`, and options. */
export type Input<R extends Route> = Shapes[R]["input"];

/** The input, which may be left out if nothing in it is required. */
export type InputArgument<R extends Route> = [input: Input<R>] | (object extends Input<R> ? [] : never);

/** The body of any of a route's successes. */
export type Answer<R extends Route> = Shapes[R]["answer"];

type RoutesAnswering<Content> = { [R in Route]: Answer<R> extends Content ? R : never }[Route];

/** It answers with a file or with text. */
export type FileRoute = RoutesAnswering<Response>;

/** It answers with JSON, or with nothing. */
export type JsonRoute = Exclude<Route, FileRoute>;

export type ListRoute = RoutesAnswering<Page<unknown>>;

export type Item<R extends ListRoute> = Answer<R> extends Page<infer One> ? One : never;
