import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { ADMIN } from "@/lib/auth/bearer";
import { log } from "@/lib/log";
import { noticeSettings } from "@/lib/notice-settings";
import { performOperation } from "@/lib/service/operations";
import { claimNotice, dueNotices } from "@/lib/store/notices/outbox";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { deliverDue, destinations, JITTER, RETRY_SECONDS } from "./delivery";
import { SECRET, startReceiver } from "./testing/receiver";

useScratchDatabase({ perTest: true });
log.level = "silent";

let receiver: Awaited<ReturnType<typeof startReceiver>>;

beforeEach(async () => {
  receiver = await startReceiver();
  process.env.STEMMA_WEBHOOK_URL = receiver.url;
  process.env.STEMMA_WEBHOOK_SECRET = SECRET;
});

afterEach(() => receiver.close());

const webhook = () => destinations("https://stemma.test")[0];
const deliver = (now?: number) => deliverDue(webhook(), now);
const status = () => apiClient().get("/webhook");

async function openAlert(source?: string) {
  const id = crypto.randomUUID();
  const child = { name: "refunds" };
  await performOperation(
    ADMIN,
    { type: "activate", child: { ...child, id }, sponsor: "support", scopes: [] },
    { source },
  );
  const document = { scope_state: "", drift_indicators: ["promised dates"] };
  await performOperation(ADMIN, { type: "handoff", parent: id, child, document });
  return id;
}

test("a review that opens is posted once, signed, even by several servers", async () => {
  const lineageId = await openAlert();
  await Promise.all([deliver(), deliver(), deliver()]);
  await deliver(Date.now() + 86_400_000);

  const [review] = (await apiClient().get("/reviews?brief=true")).items;
  const data = { ...review, lineageId, url: `https://stemma.test/reviews/${review.id}` };
  expect(receiver.messages).toEqual([
    { id: `msg_${review.id}`, type: "review.opened", timestamp: review.openedAt, data },
  ]);
  expect(await status()).toEqual({ configured: true, waiting: 0, failure: null });
});

test("it tries again after each pause, under one id, and then gives up", async () => {
  await openAlert();
  receiver.status = 500;
  let now = Date.now();
  await deliver(now);
  expect(await status()).toMatchObject({ waiting: 1, failure: "HTTP 500" });

  for (const [index, pause] of RETRY_SECONDS.entries()) {
    await deliver(now + pause * 1000 - 1);
    expect(receiver.messages).toHaveLength(index + 1);
    now += Math.ceil(pause * 1000 * (1 + JITTER));
    await deliver(now);
  }
  expect(receiver.messages).toHaveLength(RETRY_SECONDS.length + 1);
  expect(new Set(receiver.messages.map(({ id }) => id)).size).toBe(1);
  expect((await status()).waiting).toBe(0);
});

test.each([() => "600", () => new Date(Date.now() + 600_000).toUTCString()])(
  "it waits as long as Retry-After asks",
  async (asked) => {
    await openAlert();
    Object.assign(receiver, { status: 429, headers: { "retry-after": asked() } });
    const now = Date.now();
    for (const seconds of [0, 500]) await deliver(now + seconds * 1000);
    expect(receiver.messages).toHaveLength(1);
    await deliver(now + 700_000);
    expect(receiver.messages).toHaveLength(2);
  },
);

test("after a 410 a server sends nothing more, and the messages wait for the next", async () => {
  const destination = webhook();
  await openAlert();
  receiver.status = 410;
  await deliverDue(destination);
  await openAlert();
  await deliverDue(destination, Date.now() + 86_400_000);
  expect(receiver.messages).toHaveLength(1);
  expect(await status()).toMatchObject({ waiting: 2, failure: expect.stringContaining("HTTP 410") });

  receiver.status = 204;
  await deliver();
  expect([receiver.messages.length, (await status()).waiting]).toEqual([3, 0]);
});

test("a receiver that has yet to change its secret accepts a message that two have signed", async () => {
  process.env.STEMMA_WEBHOOK_SECRET = `whsec_${Buffer.alloc(32, 9).toString("base64")} ${SECRET}`;
  await openAlert();
  await deliver();
  expect(receiver.messages).toHaveLength(1);
});

test("a redirect is a failure, and is not followed", async () => {
  await openAlert();
  receiver.status = 307;
  await deliver();
  expect([receiver.messages.length, (await status()).failure]).toEqual([1, "HTTP 307"]);
});

test("a message that a dead server had claimed is sent by another", async () => {
  await openAlert();
  const until = Date.now() + 60_000;
  for (const due of await dueNotices("webhook", new Date().toISOString(), 1))
    await claimNotice(due, new Date(until).toISOString());
  await deliver();
  expect(receiver.messages).toEqual([]);
  await deliver(until);
  expect(receiver.messages).toHaveLength(1);
});

test("nothing is kept for the demo, for a drill, or with no webhook", async () => {
  await openAlert("demo");
  await openAlert("drill");
  process.env.STEMMA_WEBHOOK_URL = "";
  await openAlert();
  expect(await status()).toEqual({ configured: false, waiting: 0, failure: null });
});

test.each([
  [{ STEMMA_WEBHOOK_SECRET: "" }, "must be set together"],
  [{ STEMMA_WEBHOOK_SECRET: "whsec_c2hvcnQ=" }, "24 or more bytes"],
  [{ STEMMA_WEBHOOK_URL: "hooks.test/stemma" }, "must be an address"],
  [{ STEMMA_WEBHOOK_URL: "https://user:word@hooks.test/" }, "no user name or password"],
  [{ STEMMA_WEBHOOK_EVENTS: "review.opened, review.closed" }, "must list some of review.opened, review.decided"],
  [{ STEMMA_SMTP_URL: "mail.example.com:25" }, "starts with smtps://"],
  [{ STEMMA_SMTP_URL: "smtp://127.0.0.1" }, "STEMMA_MAIL_FROM: must be set"],
  [{ STEMMA_MAIL_TO: "desk@example.com" }, "STEMMA_SMTP_URL: must be set"],
])("the settings %o are refused", (settings, cure) => {
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(noticeSettings).toThrow(cure);
});
