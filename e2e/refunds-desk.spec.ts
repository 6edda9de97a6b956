import { readFileSync } from "node:fs";
import { inProject } from "../scripts/lib/project.mjs";
import { expect, signIn, test } from "./support";
import { agentProject, inDocs, outputOf } from "./support/agent-project";
import { decide, dutyChoice } from "./support/forms";

test("a thread of the example finishes with what its reviewer chose", async ({ page, startServer }) => {
  test.setTimeout(240_000);
  const server = await startServer();
  await signIn(page, server);
  const runExample = () => outputOf([process.execPath, inProject("scripts/example.mjs")], server.env);
  const lineOf = (output: string, ticket: string) => output.split("\n").find((line) => line.startsWith(ticket)) ?? "";
  const reviewOf = (output: string, kind: string) => lineOf(output, "ticket-04").split(`${kind}: `)[1] ?? "no review";

  const first = await runExample();
  expect(first).toContain("19 finished, 6 waiting for a reviewer, 0 failed.");
  expect(first).toContain("The bank has made 10 payments for 10 orders.");
  expect(lineOf(first, "ticket-09")).toContain("This has been done already");
  expect(lineOf(first, "ticket-13")).toContain("We are checking that the teapot is still free.");
  expect(lineOf(first, "ticket-16")).toContain("Refunded 7.00 EUR");
  const kinds = (await server.api.list("/reviews?status=open")).map(({ kind }) => kind).sort();
  expect(kinds).toEqual(["clash", "fork", "fork", "fork", "merge", "merge", "merge"]);

  await page.goto(reviewOf(first, "fork"));
  await dutyChoice(page, "Call the customer back today", "care").check();
  await decide(page, "Fork", "Care knows the customer");
  await expect(page.getByText(/^Approved: Fork/)).toBeVisible();

  await page.goto(reviewOf(await runExample(), "merge"));
  const fate = (terms: string, name: string) =>
    page.getByRole("group", { name: terms, exact: true }).getByRole("radio", { name });
  await fate("Send a new kettle", "Keep").check();
  await fate("Refund 40.00 EUR", "Release").check();
  await page.getByLabel("Evidence of the creditor's consent").fill("The customer chose the kettle");
  await decide(page, "Merge", "One remedy is enough");
  await expect(page.getByText(/^Approved: Merge/)).toBeVisible();

  const last = await runExample();
  expect(lineOf(last, "ticket-04")).toMatch(/finished +Our care team has called you\. Shipped a new kettle \(\S+\)\.$/);
  expect(last).toContain("20 finished, 5 waiting for a reviewer, 0 failed.");
  expect(last).toContain("The bank has made 10 payments for 10 orders.");
});

test("the LangGraph page's first program pays once, however often it runs", async ({ server, scratchDir }) => {
  const fleet = `manual-${crypto.randomUUID()}`;
  await server.api.post("/fleets", { id: fleet, name: "Manual", sponsor: "Support", scopes: ["payments.*"] });
  const { token } = await server.api.post("/tokens", { name: fleet, role: "operator", fleet });
  const source = /```js\n([^]*?)```/.exec(readFileSync(inDocs("langgraph.md"), "utf8"))?.[1] ?? "";
  const project = agentProject(scratchDir);
  const run = () => project(source.replace('"refunds"', `"${fleet}"`), { STEMMA_URL: server.url, STEMMA_TOKEN: token });
  expect(await run()).toBe("Paying\nRefunded order 1042\n");
  expect(await run()).toBe("Refunded order 1042\n");
});
