import type { Locator } from "@playwright/test";
import { readFileSync } from "node:fs";
import { inProject } from "../scripts/lib/project.mjs";
import { expect, signIn, test } from "./support";
import { agentProject, inDocs, outputOf } from "./support/agent-project";
import { decide, decision, dutyChoice } from "./support/forms";

test("a thread of the example finishes with what its reviewer chose", async ({ page, startServer }) => {
  test.setTimeout(240_000);
  const server = await startServer();
  await signIn(page, server);
  const runExample = () => outputOf([process.execPath, inProject("scripts/example.mjs")], server.env);
  const lineOf = (output: string, ticket: string) => output.split("\n").find((line) => line.startsWith(ticket)) ?? "";
  const reviewOf = (output: string, kind: string) => lineOf(output, "ticket-04").split(`${kind}: `)[1] ?? "no review";

  const first = await runExample();
  expect(first).toContain("18 finished, 7 waiting for a reviewer, 0 failed.");
  expect(first).toContain("The bank has made 8 payments for 8 orders.");
  expect(lineOf(first, "ticket-25")).toContain("We cannot do this just now");
  expect(lineOf(first, "ticket-09")).toContain("This has been done already");
  expect(lineOf(first, "ticket-13")).toContain("We are checking that the teapot is still free.");
  expect(lineOf(first, "ticket-16")).toContain("Refunded 7.00 EUR");
  const kinds = (await server.api.list("/reviews?status=open")).map(({ kind }) => kind).sort();
  expect(kinds).toEqual(["act", "clash", "fork", "fork", "fork", "merge", "merge", "merge"]);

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

  await page.goto(lineOf(first, "ticket-23").split("act: ")[1]);
  await decide(page, "Approve 210.00 EUR");
  await expect(page.getByText(/^Approved: Allow/)).toBeVisible();

  const last = await runExample();
  expect(lineOf(last, "ticket-23")).toContain("Refunded 210.00 EUR");
  expect(lineOf(last, "ticket-04")).toMatch(/finished +Our care team has called you\. Shipped a new kettle \(\S+\)\.$/);
  expect(last).toContain("20 finished, 5 waiting for a reviewer, 0 failed.");
  expect(last).toContain("The bank has made 9 payments for 9 orders.");
});

test("a busy day's 39 reviews are cleared in 40 actions or fewer", async ({ page, startServer }) => {
  test.setTimeout(240_000);
  const server = await startServer();
  await signIn(page, server);
  const runExample = () => outputOf([process.execPath, inProject("scripts/example.mjs"), "busy"], server.env);
  await runExample();
  const open = await server.api.list("/reviews?status=open&brief=true");
  expect(open).toHaveLength(39);
  expect(new Set(open.flatMap(({ findings }) => findings.map(({ code }) => code))).size).toBeGreaterThanOrEqual(4);

  // Each click and each field that is filled in counts, and so does coming to the inbox.
  let actions = 1;
  const click = (control: Locator) => (actions++, control.click());
  const fill = (field: Locator, text: string) => (actions++, field.fill(text));
  const fate = (terms: string | RegExp, name: string) =>
    page.getByRole("group", { name: terms }).getByRole("radio", { name });
  const alike = page.getByRole("region", { name: "Reviews like this one" });
  async function decideAll(verb: string, others: number, reason?: string) {
    if (reason) await fill(decision(page).getByLabel("Reason"), reason);
    await click(decision(page).getByRole("button", { name: verb }));
    await expect(alike).toContainText(`The same answer settles ${others} other reviews`);
    while ((await alike.getByRole("checkbox", { checked: false }).count()) > 0)
      await click(alike.getByRole("checkbox", { checked: false }).first());
    await click(alike.getByRole("button", { name: `Apply to ${others} reviews` }));
    await expect(alike).toBeHidden();
  }

  await page.goto(`${server.url}/reviews`);
  await expect(page.getByText("25 of 39")).toBeVisible();
  await click(page.locator("a[data-review]").first());
  await click(dutyChoice(page, "Call the customer back today", "care"));
  await decideAll("Fork", 9, "Care makes the calls");

  await click(fate("Send a new kettle", "Keep"));
  await click(fate("Refund 30.00 EUR", "Release"));
  await fill(page.getByLabel("Evidence of the creditor's consent"), "The ticket asks for either");
  await decideAll("Merge", 8, "One remedy is enough");

  await click(page.getByRole("radio", { name: "Take phone from care" }));
  await decideAll("Merge", 6, "Care has tried email");

  await decideAll("Approve 240.00 EUR", 7);

  await click(fate("Keep the last kettle", "We broke this promise").first());
  await click(fate("Keep the last kettle", "Keep it").last());
  await decideAll("Settle", 4, "First come, first served");

  expect(await server.api.list("/reviews?status=open")).toEqual([]);
  console.log(`39 reviews took ${actions} actions.`);
  expect(actions).toBeLessThanOrEqual(40);
  const after = await runExample();
  expect(after).toContain("44 finished, 0 waiting for a reviewer, 0 failed.");
  expect(after).toContain("The bank has made 8 payments for 8 orders.");
  expect(
    [/Our care team has called/g, /Shipped a new/g, /in touch by phone/g].map((words) => after.match(words)?.length),
  ).toEqual([10, 9, 7]);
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
