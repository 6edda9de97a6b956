import type { KeptRefusal } from "@/lib/api/schemas/limits";
import type { Page } from "@/lib/api/schemas/lineage";
import { amountKey } from "@/lib/contract/amounts";
import { keyOf } from "@/lib/contract/digest";
import { REFUSAL } from "@/lib/contract/erasure/eraser";
import type { Erasable } from "@/lib/contract/events/redact";
import { LIMITS } from "@/lib/contract/limits";
import type { CommandOf } from "@/lib/contract/schema/commands";
import type { Json } from "@/lib/contract/schema/primitives";
import type { LineageRow } from "@/lib/contract/state/rows";
import { clipped } from "@/lib/contract/words";
import type { Transaction } from "../drivers/driver";
import { NO_FLEET } from "../ledger/head";
import { insertRows } from "../ledger/tables";
import type { PageRequest } from "../lists/keyset";
import { allOf, type Condition, equal, pageOfTable } from "../lists/listing";
import { type Reach, reachable } from "../lists/reach";
import { joinsWithAPast, type Projection } from "../projection";
import { execute, query, send } from "../sql";

/** A target has no limit of its own, and a thousand of them are kept. */
const TARGET_LENGTH = 2000;

type Stored = Omit<KeptRefusal, "amount" | "for"> & Record<"creditor" | "value" | "unit", string | null>;

function shown({ id, code, action, target, creditor, value, unit, ...row }: Stored): KeptRefusal {
  const { lineageId, incarnationId, count, firstAt, lastAt } = row;
  const amount = value === null || unit === null ? null : { value, unit };
  return { id, code, action, target, amount, for: creditor, lineageId, incarnationId, count, firstAt, lastAt };
}

/** The lineage must be locked. Answers with the row's id, or with null if it only raised a count. */
export async function keepRefusal(
  tx: Transaction,
  { id: lineageId, fleetId }: LineageRow,
  { incarnationId, code, at }: { incarnationId: string; code: string; at: string },
  { action, target, amount, for: creditor = null }: CommandOf<"effect.begin">,
): Promise<string | null> {
  const act = keyOf(lineageId, action, target, amountKey(amount));
  const id = keyOf(incarnationId, code, act);
  const again = `UPDATE "Refusal" SET "count" = "count" + 1, "lastAt" = ? WHERE "lineageId" = ? AND "id" = ?`;
  if ((await execute(tx, again, [at, lineageId, id])) > 0) return null;

  await insertRows(tx, "Refusal", [
    {
      lineageId,
      id,
      act,
      fleetId: fleetId ?? NO_FLEET,
      incarnationId,
      code,
      action,
      target: clipped(target, TARGET_LENGTH),
      creditor,
      value: amount?.value ?? null,
      unit: amount?.unit ?? null,
      count: 1,
      firstAt: at,
      lastAt: at,
    },
  ]);
  await send(
    tx,
    `DELETE FROM "Refusal" WHERE "lineageId" = ? AND ("lastAt", "id") <= (SELECT "lastAt", "id" FROM "Refusal"
      WHERE "lineageId" = ? ORDER BY "lastAt" DESC, "id" DESC LIMIT 1 OFFSET ${LIMITS.refusalsKept})`,
    [lineageId, lineageId],
  );
  return id;
}

const within = (reach: Reach): Condition => allOf(equal("fleetId", reach.fleetId ?? undefined), reachable(reach));

export async function pageOfRefusals(
  tx: Transaction,
  { code, id, ...reach }: Reach & { code?: string; id?: string },
  page: PageRequest,
): Promise<Page<KeptRefusal>> {
  const where = allOf(equal("code", code), equal("id", id), within(reach));
  const ordering = { lastAt: "text", lineageId: "text", id: "text" } as const;
  const { items, ...rest } = await pageOfTable<Stored>(tx, { table: "Refusal", where, ordering }, page);
  return { items: items.map(shown), ...rest };
}

/** `acts` were first refused on that day, and `times` is how often they were asked for. */
export type RefusalTally = { day: string; acts: number; times: number } & Record<"value" | "unit", string | null>;

/** An act that several incarnations asked for, or that got several codes, counts once. */
export function tallyRefusals(tx: Transaction, reach: Reach, since: string): Promise<RefusalTally[]> {
  const [where, ...params] = allOf([`t."lastAt" >= ?`, since], [`t."firstAt" >= ?`, since], within(reach));
  return query(
    tx,
    `SELECT "day", "value", "unit", COUNT(*) AS "acts", CAST(SUM("times") AS BIGINT) AS "times" FROM (
      SELECT SUBSTR(MIN(t."firstAt"), 1, 10) AS "day", MIN(t."value") AS "value", MIN(t."unit") AS "unit", SUM(t."count") AS "times"
      FROM "Refusal" AS t WHERE ${where} GROUP BY t."act") AS acts GROUP BY "day", "value", "unit"`,
    params,
  );
}

export type ErasableRefusal = Erasable & { refusalId: string };

export async function erasableRefusals(tx: Transaction, lineageId: string): Promise<ErasableRefusal[]> {
  const rows = await query<Stored>(tx, `SELECT * FROM "Refusal" WHERE "lineageId" = ? ORDER BY "id"`, [lineageId]);
  return rows.map(({ id, target, creditor }) => ({ ...REFUSAL, refusalId: id, data: { target, for: creditor } }));
}

export async function eraseInRefusal(tx: Transaction, lineageId: string, id: string, remains: Json): Promise<void> {
  const { target, for: creditor } = remains as Pick<KeptRefusal, "target" | "for">;
  const sql = `UPDATE "Refusal" SET "target" = ?, "creditor" = ? WHERE "lineageId" = ? AND "id" = ?`;
  await send(tx, sql, [target, creditor, lineageId, id]);
}

/** A lineage that joins a fleet brings its refusals. */
export const refusalProjection: Projection = {
  async update(saved) {
    const { tx, lineageId, reader } = saved;
    if (!joinsWithAPast(saved)) return;
    await send(tx, `UPDATE "Refusal" SET "fleetId" = ? WHERE "lineageId" = ?`, [
      reader.lineage?.fleetId ?? NO_FLEET,
      lineageId,
    ]);
  },
  // No log has them, so a rebuild leaves them as they are.
  clear: async () => {},
};
