import { afterEach, expect, test, vi } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { log } from "@/lib/log";
import { closeDatabase } from "@/lib/store/database";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { browser, newPerson, PASSWORD, secretOf } from "./testing/browser";

useScratchDatabase();
log.level = "silent";
const admin = apiClient();
afterEach(() => vi.useRealTimers());

const minutesLater = (minutes: number) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + minutes * 60_000 });
const invite = (email: string) => admin.post("/invitations", { email, role: "reviewer" });
const signIn = (email: string, password = PASSWORD) => browser().send("POST", "/session", { email, password });
const accept = (link: { link: string }, password = PASSWORD) =>
  browser().send("POST", "/invitations/accept", { invitation: secretOf(link), name: "Desk", password });

test("an invited person acts under their own name, signs out, and signs in again", async () => {
  const person = await newPerson("Risk desk", "reviewer");
  expect(await person.whoami()).toMatchObject({ role: "reviewer", actor: { kind: "person", name: "Risk desk" } });

  const cookie = person.cookie();
  await person.send("DELETE", "/session");
  expect((await browser({ cookie }).whoami()).status).toBe(401);

  await person.send("POST", "/session", { email: " RISK.desk@example.com", password: PASSWORD });
  expect((await person.whoami()).actor.id).toBe(person.id);
  expect((await admin.send("POST", "/invitations", { email: person.email, role: "admin" })).status).toBe(409);
});

test("an invitation works once, even in a race, and a short password does not spend it", async () => {
  const link = await invite("race@example.com");
  expect((await accept(link, "short")).body.detail).toBe("'password' must have at least 12 characters.");
  const answers = await Promise.all([accept(link), accept(link), accept(link)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([204, 404, 404]);
});

test("an invitation ends when it is replaced, withdrawn or a week old", async () => {
  const replaced = await invite("late@example.com");
  const withdrawn = await invite("late@example.com");
  expect((await accept(replaced)).status).toBe(404);
  await admin.send("DELETE", `/invitations/${withdrawn.id}`);
  expect((await accept(withdrawn)).status).toBe(404);
  const old = await invite("late@example.com");
  minutesLater(7 * 24 * 60 + 1);
  expect((await accept(old)).status).toBe(404);
});

test("a new role and a removal hold at once, and no link lets a removed person back", async () => {
  const person = await newPerson("Billing desk", "admin");
  expect((await person.send("DELETE", `/people/${person.id}`)).status).toBe(403);
  expect((await person.send("PATCH", `/people/${person.id}`, { role: "viewer" })).status).toBe(403);

  await admin.send("PATCH", `/people/${person.id}`, { role: "viewer" });
  expect((await person.whoami()).role).toBe("viewer");

  const reset = await admin.post(`/people/${person.id}/password-reset`);
  await admin.send("DELETE", `/people/${person.id}`);
  expect((await person.whoami()).status).toBe(401);
  expect((await signIn(person.email)).status).toBe(401);
  expect((await accept(reset)).status).toBe(404);
});

test("a reset keeps the person and their present role, and ends the old password and sign-ins", async () => {
  const person = await newPerson("Night desk", "admin");
  const reset = await admin.post(`/people/${person.id}/password-reset`);
  await admin.send("PATCH", `/people/${person.id}`, { role: "viewer" });
  await accept(reset, "a different password");
  expect((await person.whoami()).status).toBe(401);
  expect((await signIn(person.email)).status).toBe(401);
  await person.send("POST", "/session", { email: person.email, password: "a different password" });
  expect(await person.whoami()).toMatchObject({ role: "viewer", actor: { id: person.id } });
});

test("changing a password needs the old one, and signs other browsers out", async () => {
  const person = await newPerson("Audit desk", "viewer");
  const other = browser();
  await other.send("POST", "/session", { email: person.email, password: PASSWORD });
  const change = (currentPassword: string) =>
    person.send("POST", "/session/password", { currentPassword, newPassword: "a different password" });
  expect((await change("a guess")).body.detail).toMatch(/^'currentPassword' is wrong/);
  expect((await change(PASSWORD)).status).toBe(204);
  expect((await person.whoami()).role).toBe("viewer");
  expect((await other.whoami()).status).toBe(401);
});

test("guessing stops after ten wrong passwords, on every server, and gives away no address", async () => {
  const { email } = await newPerson("Refunds desk", "viewer");
  const guesses = await Promise.all(Array.from({ length: 12 }, () => signIn(email, "a guess")));
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), 429, 429]);
  expect((await signIn("nobody@example.com")).body).toEqual(guesses.find(({ status }) => status === 401)?.body);

  await closeDatabase();
  const locked = await signIn(email);
  expect(locked.body.code).toBe("rate-limited");
  expect(Number(locked.headers.get("retry-after"))).toBeGreaterThan(0);
  minutesLater(11);
  expect((await signIn(email)).status).toBe(204);
});

test("a sign-in lives in the store, and lasts a week", async () => {
  const person = await newPerson("Support desk", "operator");
  await closeDatabase();
  expect((await person.whoami()).role).toBe("operator");
  minutesLater(7 * 24 * 60 + 1);
  expect((await person.whoami()).status).toBe(401);
});

test("the list of people can be read a page at a time", async () => {
  await newPerson("AA desk", "viewer");
  await newPerson("AB desk", "viewer");
  const first = await admin.get("/people?limit=1");
  const second = await admin.get(`/people?limit=1&cursor=${first.next}`);
  expect([first.items[0].name, second.items[0].name]).toEqual(["AA desk", "AB desk"]);
});
