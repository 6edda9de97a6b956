import type { Page } from "@playwright/test";
import { startOidcProvider } from "../lib/auth/testing/oidc-provider";
import { expect, expectAccessible, signIn, test } from "./support";

const PASSWORD = "correct horse battery";

test.use({ signedIn: false });

async function takeSecret(page: Page) {
  const dialog = page.getByRole("dialog", { name: /^Copy the/ });
  const secret = await dialog.locator("code").innerText();
  await dialog.getByRole("button", { name: "Done" }).click();
  return secret;
}

test("an admin invites a reviewer, who joins, signs out and comes back to the page they wanted", async ({
  page,
  startServer,
}) => {
  const server = await startServer();
  await page.goto(`${server.url}/sign-in?token=${server.token}&next=/settings`);
  await expect(page).toHaveURL(`${server.url}/settings`);
  await page.getByRole("button", { name: "Invite" }).click();
  await page.getByLabel("Email address").fill("risk@example.com");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Make the link" }).click();
  const link = await takeSecret(page);
  await expect(page.getByText("Invited as reviewer")).toBeVisible();
  await expectAccessible(page);

  await page.goto(link);
  await page.getByLabel("Your name").fill("Risk <b>desk</b>");
  await page.getByLabel("Password").fill(PASSWORD);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Create account" }).click();
  await page.waitForURL(`${server.url}/`);
  await page.goto(`${server.url}/settings`);
  await expect(page.getByRole("main").getByText("Risk <b>desk</b>")).toBeVisible();
  await expect(page.getByText("Only an admin can manage people")).toBeVisible();

  await page.getByRole("button", { name: "Sign out" }).click();
  await page.waitForURL(`${server.url}/sign-in`);
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "This link does not work" })).toBeVisible();

  await page.goto(`${server.url}/settings`);
  await page.getByLabel("Email address").fill("risk@example.com");
  await page.getByLabel("Password").fill("a wrong guess");
  await page.keyboard.press("Enter");
  await expect(page.getByText("The email address or the password is wrong.")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`${server.url}/settings`);
});

test("a token made in Settings works until it is revoked there", async ({ page, startServer }) => {
  // Its own, since a server on which people have joined asks for a password first.
  const { url, token, api } = await startServer();
  await page.goto(`${url}/settings`);
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Nightly job");
  await page.getByLabel("Label", { exact: true }).fill("refunds");
  await page.getByRole("button", { name: "Make the token" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("must be key:value");
  await page.getByLabel("Label", { exact: true }).fill("team:refunds");
  await page.getByRole("button", { name: "Make the token" }).click();
  const theirs = api.as(await takeSecret(page));
  expect(await theirs.get("/whoami")).toMatchObject({ name: "Nightly job", role: "operator", label: "team:refunds" });

  const row = page.getByRole("listitem").filter({ hasText: "Nightly job" });
  await row.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(row).toBeHidden();
  expect((await theirs.send("GET", "/whoami")).status).toBe(401);
});

test("a dialog that is taller than the window keeps its button and its refusal in view", async ({ page, server }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  await signIn(page, server);
  await page.goto("/settings");
  await page.getByRole("button", { name: "New token" }).click();
  const make = page.getByRole("button", { name: "Make the token" });
  const label = page.getByLabel("Label", { exact: true });
  await expect(make).toBeInViewport({ ratio: 1 });
  await expect(label).not.toBeInViewport();

  await label.fill("refunds");
  await page.getByLabel("Name", { exact: true }).fill("Nightly job");
  await make.click();
  await expect(page.getByRole("dialog").getByRole("alert")).toBeInViewport({ ratio: 1 });
  await expect(make).toBeInViewport({ ratio: 1 });
});

test("a person signs in through an OIDC provider", async ({ page, startServer }) => {
  const provider = await startOidcProvider();
  try {
    provider.next.claims = { sub: "1", email: "audit@example.com", email_verified: true, name: "Audit desk" };
    const server = await startServer({ env: { ...provider.env, STEMMA_OIDC_NAME: "Company login" } });
    const proceed = page.getByRole("link", { name: "Continue with Company login" });
    await page.goto(`${server.url}/settings`);
    await proceed.click();
    await expect(page.getByText("Your email address has no invitation.")).toBeVisible();

    await server.api.post("/invitations", { email: "audit@example.com", role: "viewer" });
    await page.goto(`${server.url}/settings`);
    await proceed.click();
    await expect(page.getByRole("main").getByText("Audit desk")).toBeVisible();
    expect(server.output()).not.toContain(provider.env.STEMMA_OIDC_CLIENT_SECRET);
  } finally {
    provider.stop();
  }
});

test("a sign-in holds on another server of the store, and does not disturb another store's", async ({
  page,
  server: unrelated,
  startServer,
}) => {
  const first = await startServer();
  const second = await startServer({ store: first.store });
  const nameOn = async ({ url }: { url: string }) =>
    (await (await page.request.get(`${url}/api/v1/whoami`)).json()).name;
  await signIn(page, unrelated);
  await signIn(page, first);
  expect([await nameOn(second), await nameOn(unrelated)]).toEqual(["Admin", "Admin"]);

  const { link } = await first.api.post("/invitations", { email: "night@example.com", role: "viewer" });
  const data = { invitation: new URL(link).hash.slice(1), name: "Night desk", password: PASSWORD };
  await page.request.post(`${second.url}/api/v1/invitations/accept`, { data });
  expect(await nameOn(first)).toBe("Night desk");

  await page.request.delete(`${first.url}/api/v1/session`);
  expect([await nameOn(second), await nameOn(unrelated)]).toEqual([undefined, "Admin"]);
});

test("the demo can be removed in Settings", async ({ page, startServer }) => {
  const server = await startServer({ env: { STEMMA_DEMO: "1" } });
  await page.goto(`${server.url}/sign-in?token=${server.token}&next=/settings`);
  await page.getByRole("button", { name: "Remove the demo" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove the demo" }).click();
  await expect(page.getByText("Removed the demo").first()).toBeVisible();
  await expect(page.getByText("Example lineages")).toBeHidden();
  expect([await server.api.list("/lineages"), await server.api.list("/reviews?status=open")]).toEqual([[], []]);
});
