import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "./support";

test("a page on another port of this host cannot make the signed-in browser act", async ({ page, server, api }) => {
  const target = `${server.url}/api/v1/tokens`;
  const otherSite = createServer((_request, response) => {
    // A plain-text form whose one field spells out JSON.
    response.writeHead(200, { "content-type": "text/html" }).end(`
      <form method="post" enctype="text/plain" action="${target}">
        <input name='{"role":"admin","name":"planted' value='"}'><button>Send</button>
      </form>`);
  }).listen(0, "127.0.0.1");
  await once(otherSite, "listening");
  try {
    await page.goto(`http://127.0.0.1:${(otherSite.address() as AddressInfo).port}`);
    await page.evaluate(async (url) => {
      const body = JSON.stringify({ role: "admin", name: "planted" });
      await fetch(url, { method: "POST", mode: "no-cors", credentials: "include", body });
    }, target);
    const [answer] = await Promise.all([page.waitForResponse(target), page.getByRole("button").click()]);
    // 403 and not 401: the browser did send its cookie.
    expect(answer.status()).toBe(403);
    expect(JSON.stringify(await api.list("/tokens"))).not.toContain("planted");
  } finally {
    otherSite.close();
    otherSite.closeAllConnections();
  }
});

test("markup that reached a page would run no script", async ({ page }) => {
  // In a tab of its own, since the fixture's page fails a test on any breach of the policy.
  const tab = await page.context().newPage();
  await tab.goto("/settings");
  await expect(tab.getByRole("button", { name: "New token" })).toBeVisible();
  const outcome = await tab.evaluate(
    () =>
      new Promise((resolve) => {
        Object.assign(window, { ran: () => resolve("ran") });
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        document.body.insertAdjacentHTML("beforeend", '<img src="data:," onerror="ran()">');
      }),
  );
  expect(outcome).toBe("script-src-attr");
});

test("a body over the limit gets its refusal, and the connection is not reset", async ({ api }) => {
  for (const megabytes of [1.1, 20, 1.1]) {
    const answer = await api.send("POST", "/tokens", { role: "viewer", name: "x".repeat(megabytes * 2 ** 20) });
    expect(answer.body.code).toBe("too-large");
  }
});

test("the sign-in link works behind a proxy that ends TLS", async ({ server }) => {
  const headers = { "x-forwarded-proto": "https", "x-forwarded-host": "stemma.example.com" };
  const answer = await fetch(`${server.url}/sign-in?token=${server.token}`, { headers, redirect: "manual" });
  expect([answer.status, answer.headers.get("location")]).toEqual([303, "/"]);
  expect(answer.headers.get("set-cookie")).toContain("; Secure");
});
