import type { Page } from "@playwright/test";
import { expect, expectAccessible, signIn, test } from "./support";
import { agentProject, outputOf } from "./support/agent-project";
import { loseNextAnswer } from "./support/forms";

const code = (page: Page, part: string) => page.locator("pre", { hasText: part }).innerText();
const choose = (page: Page, name: string) => page.getByRole("tab", { name, exact: true }).click();

async function exportedBy(page: Page) {
  const exported = (await code(page, "export STEMMA_TOKEN")).matchAll(/^export (\w+)=(.+)$/gm);
  return Object.fromEntries([...exported].map(([, name, value]) => [name, value]));
}

test("it starts from a fleet, also after a lost answer, and each framework's recipe pays once", async ({
  page,
  api,
  scratchDir,
}) => {
  await page.goto("/connect");
  await page.getByLabel("Name").fill("Café <refunds>");
  await expect(page.getByLabel("Id", { exact: true })).toHaveValue("cafe-refunds");
  await page.getByLabel("What it may do").fill("payments.*");
  await loseNextAnswer(page, "**/api/v1/fleets");
  await page.getByRole("button", { name: "Make the fleet" }).click();
  await expect(page.getByText("Stemma cannot be reached")).toBeVisible();
  await page.getByRole("button", { name: "Make the fleet" }).click();
  await expect(page.getByText("Waiting to hear from Café <refunds>")).toBeVisible();
  await expectAccessible(page);

  const env = await exportedBy(page);
  expect(await api.as(env.STEMMA_TOKEN).get("/whoami")).toMatchObject({ role: "operator", fleet: "cafe-refunds" });
  const run = agentProject(scratchDir);
  for (const [framework, entry] of [
    ["LangGraph", "stemma/langgraph"],
    ["Vercel AI SDK", "stemma/ai"],
    ["OpenAI Agents", "stemma/openai-agents"],
  ]) {
    await choose(page, framework);
    const program = await code(page, entry);
    const [, , folder, ...packages] = (await code(page, "npm install")).split("\n")[0].split(" ");
    expect(folder).toBe(process.cwd());
    for (const [, imported] of program.matchAll(/from "((?:@[^/]+\/)?[^/"]+)/g))
      expect([...packages, "stemma"]).toContain(imported);
    expect(await run(program, env)).toMatch(/^Refunded order\/\d+\n.*possible-repeat/);
  }
  await expect(page.getByText("6 conversations have arrived")).toBeVisible();
});

test("on a phone every recipe is in sight, and the arrow keys go from one group to the next", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("/connect?with=openai-agents");
  for (const tab of await page.getByRole("tab").all()) await expect(tab).toBeInViewport({ ratio: 1 });
  await page.getByRole("tab", { selected: true }).press("ArrowRight");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Claude Code");
});

test("the recipes for one agent work as they are shown", async ({ page, scratchDir }) => {
  await page.goto("/connect?with=sdk");
  await expectAccessible(page);
  await page.getByLabel("Name").fill("Mail <desk>");
  await page.getByLabel("What it may do").fill("not/a scope!");
  await page.getByLabel("Identity").fill("You answer the mail.");
  await page.getByRole("button", { name: "Activate" }).click();
  await expect(page.getByRole("alert").filter({ hasText: "dotted name" })).toBeVisible();
  await page.getByLabel("What it may do").fill("mail.*, payments.refund");
  await page.getByRole("button", { name: "Activate" }).click();
  await expect(page.getByText("Waiting to hear from Mail <desk>")).toBeVisible();

  const env = await exportedBy(page);
  const run = agentProject(scratchDir);
  const program = await code(page, "agent.effect(");
  expect(await run(program, env)).toMatch(/You answer the mail\.[^]*Acting[^]*receipt-1/);
  expect(await run(program, env)).not.toContain("Acting");
  await expect(page.getByText("Mail <desk> is connected")).toBeVisible();
  await expectAccessible(page);

  await choose(page, "MCP tools");
  expect(JSON.parse(await code(page, "mcpServers")).mcpServers.stemma).toEqual({
    command: "stemma",
    args: ["mcp"],
    env,
  });

  await choose(page, "HTTP");
  const answers = await outputOf(["sh", "-c", await code(page, "curl")], { no_proxy: "127.0.0.1" });
  expect(answers).toMatch(/You answer the mail\.[^]*"decision":"proceed"[^]*"status":"confirmed"/);

  await page.reload();
  await expect(page.getByRole("button", { name: "Activate" })).toBeVisible();
  expect(await page.content()).not.toContain(env.STEMMA_TOKEN);
});

test("a viewer can read the recipes, and is told why they cannot activate", async ({ page, server, api }) => {
  await signIn(page, server, (await api.post("/tokens", { name: "Audit desk", role: "viewer" })).token);
  await page.goto("/connect?with=git");
  await expect(page.getByText("stemma connect git")).toBeVisible();
  await choose(page, "Claude Code");
  await expect(page.getByText("stemma connect claude-code")).toBeVisible();
  await expectAccessible(page);
  await choose(page, "MCP tools");
  await page.getByRole("button", { name: "Activate" }).focus();
  await expect(page.getByRole("tooltip")).toContainText("operator role");
});
