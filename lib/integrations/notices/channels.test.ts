import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { log } from "@/lib/log";
import { admin, command, gate, newFleet, pay, promise, refund, send } from "@/lib/service/fleets/testing/fleet";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { deliverDue, destinations } from "./delivery";
import { sendMail } from "./mail";
import { startMailServer } from "./testing/mail-server";
import { SECRET, startReceiver } from "./testing/receiver";

useScratchDatabase({ perTest: true });
log.level = "silent";

let receiver: Awaited<ReturnType<typeof startReceiver>>;
let smtp: Awaited<ReturnType<typeof startMailServer>>;

beforeEach(async () => {
  [receiver, smtp] = await Promise.all([startReceiver(), startMailServer()]);
});

afterEach(() => {
  receiver.close();
  smtp.close();
  vi.unstubAllEnvs();
});

const HOUR = 3_600_000;
const HOSTILE = "<!channel> *pay* <https://example.com|here> & <b>now</b>\r\nBcc: thief@example.com";
const setUp = (settings: Record<string, string>) =>
  Object.entries(settings).forEach(([name, value]) => vi.stubEnv(`STEMMA_${name}`, value));
const deliver = (later = 0) =>
  Promise.all(destinations("https://stemma.test").map((one) => deliverDue(one, Date.now() + later)));
const mailing = () => ({
  SMTP_URL: smtp.url,
  MAIL_FROM: "Stemma <stemma@example.com>",
  MAIL_TO: "desk@example.com; lead@example.com",
});

async function conversation() {
  return (
    await newFleet({
      policy: {
        acts: [{ action: "payments.*", unit: "EUR", approveAbove: "100", max: "500" }],
        reviewWithin: { hours: 2 },
      },
    })
  ).open();
}

async function ask(on: string, key: string, fields = {}) {
  const { body } = await send(
    on,
    refund(key, { target: `order/${key}`, amount: { value: "200", unit: "EUR" }, ...fields }),
  );
  return body.reviewId as string;
}

const reject = (id: string) => admin.post(`/reviews/${id}/decision`, { decision: "reject", reason: "no" });

test("the webhook announces what was chosen, and lateness only while it holds", async () => {
  setUp({
    WEBHOOK_URL: receiver.url,
    WEBHOOK_SECRET: SECRET,
    WEBHOOK_EVENTS: "Review.Decided review.overdue,commitment.overdue, effect.refused",
  });
  const on = await conversation();
  const [decided, late] = [await ask(on, "1"), await ask(on, "2")];
  await reject(decided);
  const dueAt = new Date(Date.now() + HOUR).toISOString();
  for (const id of ["kept", "late"]) await promise(on, id, { dueAt, subject: id });
  await command(on, { type: "commitment.discharge", id: "kept", evidence: "done" });
  for (const key of ["3", "4"]) await ask(on, key, { target: "order/3", amount: { value: "9000", unit: "EUR" } });
  const heard = () =>
    receiver.messages.map(({ type, data }) => `${type} ${"code" in data ? data.code : data.id}`).sort();

  await deliver();
  expect(heard()).toEqual(["effect.refused limit-exceeded", `review.decided ${decided}`]);
  expect((await admin.get("/webhook")).waiting).toBe(0);
  await deliver(3 * HOUR);
  await deliver(4 * HOUR);
  expect(heard()).toEqual([
    "commitment.overdue late",
    "effect.refused limit-exceeded",
    `review.decided ${decided}`,
    `review.overdue ${late}`,
  ]);
  expect((await admin.get(`/reviews/${late}`)).status).toBe("open");
});

test("by default the webhook hears only of reviews that open", async () => {
  setUp({ WEBHOOK_URL: receiver.url, WEBHOOK_SECRET: SECRET });
  const on = await conversation();
  await reject(await ask(on, "1"));
  await pay(on, "2", { amount: { value: "1", unit: "EUR" } });
  expect(await gate(on, refund("3"))).toBe("possible-repeat");
  await deliver(3 * HOUR);
  expect(receiver.messages.map(({ type }) => type)).toEqual(["review.opened"]);
});

test("in Slack, what an agent wrote is plain text", async () => {
  setUp({ SLACK_URL: receiver.url });
  const id = await ask(await conversation(), "1", { target: HOSTILE, summary: HOSTILE });
  await deliver();
  const { text, blocks } = JSON.parse(receiver.requests[0].body);
  expect(text).toContain("&lt;!channel&gt;");
  expect(text).not.toMatch(/[<>]/);
  expect(blocks.map((block: { text: object }) => block.text)).toMatchObject([
    { type: "plain_text" },
    { type: "plain_text", text: expect.stringContaining("200 EUR\n<!channel> *pay*") },
    { type: "mrkdwn", text: `<https://stemma.test/reviews/${id}|Open in Stemma>` },
  ]);
});

test("a mail is plain text, and goes only to whom the settings name", async () => {
  setUp(mailing());
  const id = await ask(await conversation(), "1", { target: HOSTILE, summary: "Für Zoë" });
  await deliver();
  const { to, mail } = smtp.letters[0];
  expect(to).toEqual(["desk@example.com", "lead@example.com"]);
  expect([mail.html, mail.bcc]).toEqual([false, undefined]);
  expect(mail.subject).toContain("Review: Allow payments.refund on <!channel> *pay*");
  expect(mail.text).toContain("200 EUR\nFür Zoë\n");
  expect(mail.text).toContain(`https://stemma.test/reviews/${id}`);
});

test("a channel that fails holds up neither a decision nor another channel, and is tried again", async () => {
  setUp({ ...mailing(), SLACK_URL: receiver.url });
  smtp.refusing = true;
  const id = await ask(await conversation(), "1");
  await deliver();
  expect((await reject(id)).status).toBe("rejected");
  expect([receiver.requests.length, smtp.letters.length]).toEqual([1, 0]);
  expect((await admin.get("/notices")).channels).toContainEqual(
    expect.objectContaining({ channel: "mail", waiting: 1, failure: "SMTP 451" }),
  );
  smtp.refusing = false;
  await deliver(10_000);
  expect([receiver.requests.length, smtp.letters.length]).toEqual([1, 1]);
});

test("a password is not sent without TLS, unless the address says so", async () => {
  const url = smtp.url.replace("//", "//desk:secret@");
  const letter = { to: "desk@example.com", subject: "s", text: "t" };
  expect(await sendMail({ url, from: "a@example.com" }, letter)).not.toBeNull();
  expect(smtp.logins).toBe(0);
  expect(await sendMail({ url: `${url}?requireTLS=false`, from: "a@example.com" }, letter)).toBeNull();
  expect(smtp.logins).toBe(1);
});

test("an invitation goes by mail if asked, and its link is given even if that fails", async () => {
  const invite = (email: string, mail?: boolean) =>
    admin.send("POST", "/invitations", { email, role: "reviewer", mail });
  expect((await invite("one@example.com", true)).body.detail).toContain("no STEMMA_SMTP_URL");
  setUp(mailing());
  await invite("one@example.com");
  const { body } = await invite("two@example.com", true);
  expect(body.mailed).toBe(true);
  expect(smtp.letters.map(({ to, mail }) => [to, mail.text?.includes(body.link)])).toEqual([
    [["two@example.com"], true],
  ]);
  smtp.refusing = true;
  expect((await invite("three@example.com", true)).body).toMatchObject({
    mailed: false,
    mailFailure: "SMTP 451",
    link: expect.stringContaining("#"),
  });
});
