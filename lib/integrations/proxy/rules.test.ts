import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { firstRules } from "./first-rules";
import { misfits, readRules } from "./rules";

const folder = mkdtempSync(join(tmpdir(), "stemma-rules-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content) {
  const path = join(folder, "rules.json");
  writeFileSync(path, content);
  return readRules(path);
}
const withRule = (rule) => JSON.stringify({ tools: { refund: rule } });

const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const properties = { order: { type: "number" }, pay: object({ eur: {} }), free: { type: "object" }, "a.b": {} };
const tools = new Map(
  [
    { name: "refund", inputSchema: object(properties, { required: ["order", "a.b"] }) },
    { name: "look", inputSchema: object({}), annotations: { readOnlyHint: true } },
    { name: "send mail", inputSchema: { type: "object" } },
  ].map((tool) => [tool.name, tool]),
);

test.each(["utf8", "utf16le"])("a file with a byte order mark is read, in %s", async (encoding) => {
  const rules = await read(Buffer.from(`\uFEFF${withRule({ target: "é/{order}" })}\r\n`, encoding));
  expect([...rules]).toEqual([["refund", { target: "é/{order}" }]]);
});

test.each([
  ["", "is not JSON"],
  [Buffer.from(withRule({ target: "é" }), "latin1"), "is not JSON in UTF-8"],
  ["[]", "The file must be an object, not a list"],
  ['{"tool":{}}', "'tool' is not a known field. Remove it, or use one of tools"],
  [withRule({ acton: "a" }), "'tools.refund.acton' is not a known field. Remove it, or use one of pass, action"],
  [withRule({ action: "pay {order}" }), "'tools.refund.action' must be a dotted name"],
  [withRule({ target: "order/{{order}}" }), "'tools.refund.target' has a stray brace"],
  [withRule({ amount: { value: "eur", unit: "EUR" } }), "'tools.refund.amount.value' must name an argument"],
  [withRule({ amount: { value: "{eur}" } }), "'tools.refund.amount.unit' is required"],
  [withRule({ onError: "ignore" }), "'tools.refund.onError' must be one of absent, unconfirmed"],
  [withRule({ pass: true, action: "a" }), "'tools.refund.pass' skips the gate"],
])("a bad file is refused with its field and the cure (%#)", async (content, words) => {
  await expect(read(content)).rejects.toThrow(words);
});

test("a missing file names --init", async () => {
  await expect(readRules(join(folder, "none.json"))).rejects.toThrow(/none\.json \(ENOENT\).*--init/);
});

test.each([
  [{ refnud: {} }, /^'tools.refnud' is no tool of this server\. Remove it, or use one of refund, look/],
  [{ refund: { target: "{id}" } }, /^'tools.refund.target' names \{id\}, .* one of order, pay, free, a.b\.$/],
  [{ refund: { amount: { value: "{pay.usd}", unit: "USD" } } }, /^'tools.refund.amount.value' .* one of pay.eur\.$/],
  [{ refund: { for: "{order.owner}" } }, /names \{order.owner\}/],
  [{ look: { summary: "{constructor}" } }, /names \{constructor\}, which is no argument of that tool\. Remove it\.$/],
])("a rule that does not fit the server is named: %j", (rules, words) => {
  expect(misfits(new Map(Object.entries(rules)), tools)).toEqual([expect.stringMatching(words)]);
});

test("what a schema leaves open, and an optional tool, fit", () => {
  const rules = { refund: { target: "{free.id} {a.b}" }, "send mail": { target: "{to}" }, later: { optional: true } };
  expect(misfits(new Map(Object.entries(rules)), tools)).toEqual([]);
});

test("the first rules tell a dry run from the call that follows it", async () => {
  const edit = { name: "edit", inputSchema: object({ path: {}, dryRun: { type: "boolean" } }, { required: ["path"] }) };
  expect((await read(firstRules(new Map([["edit", edit]])))).get("edit")).toEqual({ action: "mcp.edit" });
});

test("an amount that is given as text is shown its shape", async () => {
  await expect(read(withRule({ amount: "{eur}" }))).rejects.toThrow(/amount' must have a value and a unit, as in \{/);
});

test("the first rules are valid, and fit their server", async () => {
  const rules = await read(firstRules(tools));
  expect(Object.fromEntries(rules)).toEqual({
    refund: { action: "mcp.refund", target: "order={order} a.b={a.b}" },
    look: { pass: true },
    "send mail": { action: expect.stringMatching(/^mcp\.send_mail-/) },
  });
  expect(misfits(rules, tools)).toEqual([]);
});
