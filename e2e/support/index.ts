import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import type { Api } from "./api";
import { startServer, type Server, type ServerOptions } from "./server";

export { expect };
export { STEMMA } from "./command";
export type { Api, Server };

interface TestFixtures {
  /** `test.use({ signedIn: false })` gives a page that has not signed in. */
  signedIn: boolean;
  /** Calls the shared server's API as the admin. */
  api: Api;
  /** Starts another server, which is stopped when the test ends. */
  startServer(options?: ServerOptions): Promise<Server>;
  /** An empty folder, removed when the test ends. */
  scratchDir: string;
}

/** `server` has the demo and is shared between tests, so a test makes its own lineages to change. */
export const test = base.extend<TestFixtures, { server: Server }>({
  server: [
    async ({}, provide) => {
      const server = await startServer({ env: { STEMMA_DEMO: "1" } });
      await provide(server);
      await server.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  signedIn: [true, { option: true }],
  baseURL: ({ server }, provide) => provide(server.url),
  page: async ({ page, server, signedIn }, provide) => {
    const uncaught: Error[] = [];
    page.on("pageerror", (error) => uncaught.push(error));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) uncaught.push(new Error(message.text()));
    });
    if (signedIn) await signIn(page, server);
    await provide(page);
    expect(uncaught, "errors thrown in the page, and breaches of its security policy").toEqual([]);
  },
  api: ({ server }, provide) => provide(server.api),
  startServer: async ({}, provide) => {
    const started: Server[] = [];
    await provide(async (options) => {
      const server = await startServer(options);
      started.push(server);
      return server;
    });
    await Promise.all(started.map((server) => server.stop("SIGKILL")));
  },
  scratchDir: async ({}, provide) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "stemma-test-")));
    await provide(folder);
    rmSync(folder, { recursive: true, force: true });
  },
});

/** Signs the page's browser in to a server, as its admin unless another token is given. */
export async function signIn(page: Page, server: Server, token = server.token) {
  await page.request.get(`${server.url}/sign-in?token=${encodeURIComponent(token)}`, { maxRedirects: 1 });
}

/** Fails on whatever axe rates serious or critical in the page as it is now. */
export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
  expect(serious).toEqual([]);
}
