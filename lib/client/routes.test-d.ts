// The compiler runs this test: it fails if a line that expects an error has none.
import { expectTypeOf } from "vitest";
import type { Lineage } from "../api/schemas/lineage";
import type { Effect } from "../contract/schema/manifest";
import { sendCommand } from "./send-command";
import type { Transport } from "./transport";

declare const api: Transport;
const params = { id: "refunds" };

// An answer has its route's type.
const lineage = await api.call("GET /lineages/{id}", { params });
expectTypeOf(lineage).toEqualTypeOf<Lineage>();
expectTypeOf(await api.call("DELETE /demo")).toEqualTypeOf<undefined>();
expectTypeOf(api.list("GET /lineages/{id}/effects", { params })).toEqualTypeOf<AsyncGenerator<Effect>>();
expectTypeOf(await sendCommand(api, "refunds", { type: "credential.issue" })).toHaveProperty("token");
// @ts-expect-error A lineage has no such field.
void lineage.title;

// @ts-expect-error There is no such path.
await api.call("GET /lineage/{id}", { params });
// @ts-expect-error The path does not take this method.
await api.call("DELETE /lineages/{id}", { params });
// @ts-expect-error Its answer is not JSON.
await api.call("GET /log");
// @ts-expect-error Its answer is no list.
api.list("GET /lineages/{id}", { params });

// @ts-expect-error The path needs its id.
await api.call("GET /lineages/{id}");
// @ts-expect-error The path's parameter is `sha`.
await api.call("GET /commits/{sha}", { params });

await api.call("GET /reviews", { query: { status: "open", limit: 5, brief: true, fleet: null } });
// @ts-expect-error There is no such parameter.
await api.call("GET /reviews", { query: { state: "open" } });
// @ts-expect-error There is no such status.
await api.call("GET /reviews", { query: { status: "pending" } });
// @ts-expect-error A limit is a number.
await api.call("GET /reviews", { query: { limit: "5" } });
// @ts-expect-error A search needs its `q`.
await api.call("GET /search", { query: { limit: 5 } });

await api.call("POST /tokens", { body: { name: "Pipeline", role: "operator" } });
// @ts-expect-error The input is missing.
await api.call("POST /tokens");

// @ts-expect-error The body is missing.
await api.call("POST /tokens", {});
// @ts-expect-error There is no such role.
await api.call("POST /tokens", { body: { name: "Pipeline", role: "owner" } });
// @ts-expect-error There is no such field.
await api.call("POST /tokens", { body: { name: "Pipeline", role: "operator", expires: null } });
// @ts-expect-error It takes no body.
await api.call("GET /whoami", { body: {} });
