import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { ADMIN } from "@/lib/auth/bearer";
import { decideCommand } from "@/lib/contract/commands/decide";
import { conversationId, openConversation } from "@/lib/contract/fleet/membership";
import { chunked } from "@/lib/contract/lists";
import type { Command } from "@/lib/contract/schema/commands";
import type { Policy } from "@/lib/contract/schema/policy";
import { requireFleet } from "@/lib/service/access";
import { makeFleet } from "@/lib/service/fleets/fleets";
import { newContext, record } from "@/lib/service/write";
import { closeDatabase, database, transaction } from "@/lib/store/database";
import type { SqlValue } from "@/lib/store/drivers/driver";
import { Ledger } from "@/lib/store/ledger/ledger";
import { insertRows } from "@/lib/store/ledger/tables";
import { execute } from "@/lib/store/sql";
import type { ScratchStore } from "./harness";

export const FLEET = "refunds";

const AT_ONCE = 1000;

const paidRefund = (n: number): Command[] => [
  { type: "commitment.create", id: "refund", creditor: `customer:${n}`, subject: `order/${n}`, terms: "Refund 40 EUR" },
  {
    type: "effect.begin",
    key: "refund",
    action: "payments.refund",
    target: `order/${n}`,
    for: `customer:${n}`,
    discharges: "refund",
  },
  { type: "effect.confirm", key: "refund", receipt: { transfer: n } },
];

type Filling = { policy?: Policy; history?(n: number): Command[] };

/** Many conversations in one transaction, through the same rules and ledger as the API's. */
export async function fillFleet(store: ScratchStore, conversations: number, filling: Filling = {}): Promise<void> {
  const { policy, history = (n: number): Command[] => (n % 4 === 0 || n >= conversations - 100 ? paidRefund(n) : []) } =
    filling;
  Object.assign(process.env, store.env);
  await makeFleet(ADMIN, { id: FLEET, name: "Refunds", sponsor: "support", scopes: ["payments.*"], policy });
  const fleet = await requireFleet(ADMIN, FLEET);
  for (const batch of chunked([...Array(conversations).keys()], AT_ONCE)) {
    await transaction(async (tx) => {
      for (const n of batch) {
        const conversation = `thread-${n}`;
        const ledger = new Ledger(tx, conversationId(fleet, conversation), null, new Map());
        const context = newContext(ADMIN);
        await record(
          ledger,
          await ledger.ask((facts) => openConversation(fleet, { conversation }, facts, context)),
          context,
        );
        for (const command of history(n)) {
          const { events } = await ledger.ask((facts) => decideCommand(command, ledger.lineageId, facts, context));
          await record(ledger, events, context);
        }
        await ledger.save();
      }
    });
  }
  await closeDatabase();
}

/** Copying the rows is many times quicker than writing them through a connection, one conversation at a time. */
export async function copyToPostgres(from: ScratchStore, to: ScratchStore): Promise<void> {
  Object.assign(process.env, to.env);
  const source = new Sqlite(join(from.env.STEMMA_DATA_DIR, "stemma.db"), { readonly: true });
  const tables = source.prepare<[], string>(
    `SELECT "name" FROM sqlite_master WHERE "type" = 'table' AND "name" NOT LIKE '\\_%' ESCAPE '\\' ORDER BY "name" <> 'Lineage'`,
  );
  const db = await database();
  for (const table of tables.pluck().all()) {
    const rows: Record<string, SqlValue>[] = [];
    for (const row of source.prepare<[], Record<string, SqlValue>>(`SELECT * FROM "${table}"`).iterate()) {
      if (rows.push(row) === 5 * AT_ONCE) await transaction((tx) => insertRows(tx, table, rows.splice(0)));
    }
    await insertRows(db, table, rows);
  }
  await execute(db, "VACUUM ANALYZE");
  source.close();
  await closeDatabase();
}
