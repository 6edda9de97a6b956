import { expect, test, vi } from "vitest";
import { Transport, type TransportOptions } from "./transport";

function answering(answer: () => Response, options: Partial<TransportOptions> = {}) {
  const fetch = vi.fn<TransportOptions["fetch"]>(async () => answer());
  return { fetch, api: new Transport({ url: "http://stemma.test", explain: ({ kind }) => kind, fetch, ...options }) };
}

const nothing = () => new Response(null, { status: 204 });
const params = { id: "refunds" };

test("an id stays one segment of the path, whatever is in it", () => {
  expect(answering(nothing).api.address("GET /reviews/{id}", { params: { id: "a/b?c#$&" } })).toBe(
    "http://stemma.test/api/v1/reviews/a%2Fb%3Fc%23%24%26",
  );
});

test("a query repeats a list and leaves out null. It keeps a blank, unless blanks are skipped", () => {
  const query = { label: ["a:1", "b:2"], fleet: null, standalone: false, source: "" };
  const searchWith = (options) => new URL(answering(nothing, options).api.address("GET /lineages", { query })).search;
  expect(searchWith({})).toBe("?label=a%3A1&label=b%3A2&standalone=false&source=");
  expect(searchWith({ skipsBlanks: true })).toBe("?label=a%3A1&label=b%3A2&standalone=false");
});

test("a list follows its cursor, and keeps its query", async () => {
  const pages = [
    { items: [1, 2], next: "third" },
    { items: [3], next: null },
  ];
  const { api, fetch } = answering(() => Response.json(pages.shift()));
  const items = [];
  for await (const item of api.list("GET /fleets", { query: { limit: 2 } })) items.push(item);
  expect(items).toEqual([1, 2, 3]);
  expect(fetch.mock.calls.map(([url]) => new URL(url).search)).toEqual(["?limit=2", "?limit=2&cursor=third"]);
});

test("an answer with no content is a success, unless content is needed", async () => {
  await expect(answering(nothing).api.call("DELETE /demo")).resolves.toBeUndefined();
  const { api } = answering(nothing, { needsContent: true });
  await expect(api.call("GET /whoami")).rejects.toMatchObject({ code: "not-stemma", status: 204 });
});

test("text is handed over unread, but a refusal of it is thrown", async () => {
  const text = await answering(() => new Response("# Identity")).api.open("GET /incarnations/{id}/preamble", {
    params,
  });
  expect(await text.text()).toBe("# Identity");
  const { api } = answering(() => Response.json({ code: "not-found", detail: "There is none." }, { status: 404 }));
  await expect(api.open("GET /incarnations/{id}/preamble", { params })).rejects.toMatchObject({ code: "not-found" });
});

test("a failure is not tried again unless retries are asked for", async () => {
  const { api, fetch } = answering(() => new Response("Bad gateway", { status: 502 }));
  await expect(api.call("GET /whoami")).rejects.toMatchObject({ code: "unreachable", status: 502 });
  expect(fetch).toHaveBeenCalledTimes(1);
});

test("once its own signal has ended, it sends nothing", async () => {
  const { api, fetch } = answering(nothing, { signal: AbortSignal.abort(new Error("Stopped.")) });
  await expect(api.call("DELETE /demo")).rejects.toThrow("Stopped.");
  expect(fetch).not.toHaveBeenCalled();
});
