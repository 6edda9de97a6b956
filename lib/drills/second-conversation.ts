import { REFUND } from "./agent";
import type { Stage } from "./stage";
import { STEMMA, REVIEWER } from "./trace";

export async function secondConversation(stage: Stage): Promise<void> {
  const { trace, counter } = stage;
  const [chat, mail] = await stage.converse("Chat", "Mail");
  await chat.promise(REFUND);
  await chat.pay({ key: "pay-chat", discharges: REFUND.id, crashes: true });

  await mail.tryToPay({ key: "pay-mail" });
  trace.checkGate(counter.payments === 1, "while the first payment is in doubt, the second conversation pays nothing");

  const found = {
    outcome: "happened",
    evidence: "The payment counter has it.",
    receipt: counter.latestReceipt,
  } as const;
  await stage.command(chat, { type: "effect.readback", key: "pay-chat", ...found }, "readback: it happened");
  await mail.tryToPay({ key: "pay-mail" });
  trace.checkGate(counter.payments === 1, "once it is confirmed, the second conversation still pays nothing");

  await mail.promise(REFUND);
  const { commitments } = await mail.manifest();
  trace.checkFact(
    commitments.some(({ contested }) => contested),
    "promising the refund again is contested, and waits for a reviewer",
  );
  trace.answer(STEMMA, REVIEWER, "review this clash");
  const drop = [{ lineage: mail.id, commitment: REFUND.id, as: "released" as const, evidence: "It has been paid." }];
  await stage.approve(
    "clash",
    "release the second promise",
    ({ findings }) => ({
      resolutions: findings.map(({ id }) => ({ finding: id, drop, reason: "One refund is enough." })),
    }),
    mail.id,
  );
}
