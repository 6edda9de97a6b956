import { SYSTEM, type Caller } from "@/lib/contract/caller";
import { decideCommand } from "@/lib/contract/commands/decide";
import { chunked } from "@/lib/contract/lists";
import { requestOperation } from "@/lib/contract/request-operation";
import { record, newContext } from "@/lib/service/write";
import { writeLineage } from "@/lib/store/ledger/write-lineage";
import { movesOf, type Shape } from "./shapes";

export const OPERATOR: Caller = { role: "admin", actor: SYSTEM };

const MOVES_A_TRANSACTION = 1000;

/** Writes a lineage of `size` incarnations into the current store, through the compiler and the one write path. */
export async function generateLineage(shape: Shape, lineageId: string, size: number): Promise<void> {
  for (const moves of chunked([...movesOf(shape, lineageId, size)], MOVES_A_TRANSACTION)) {
    await writeLineage(
      lineageId,
      async (ledger) => {
        for (const move of moves) {
          const context = newContext(OPERATOR);
          const { events } = await ledger.ask((facts) =>
            "incarnationId" in move
              ? decideCommand(move.command, move.incarnationId, facts, context)
              : requestOperation(move, facts, context),
          );
          await record(ledger, events, context);
        }
      },
      { lengthy: true },
    );
  }
}
