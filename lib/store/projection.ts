import type { Placed } from "@/lib/contract/events/catalogue";
import type { Change } from "@/lib/contract/state/facts";
import type { Transaction } from "./database";
import type { LineageReader } from "./ledger/reader";

export type Saved = {
  tx: Transaction;
  lineageId: string;
  /** The lineage after the events, with most of what they touched already loaded. */
  reader: LineageReader;
  events: Placed[];
  /** In order. A row may change more than once, even within one event. */
  changes: Change[];
  /** True in a rebuild, or the import of a log: the events are not news. */
  replayed: boolean;
};

/** Tables that follow the log, beside those of the contract's rows. They are kept in each write's own transaction. */
export type Projection = {
  update(saved: Saved): Promise<void>;
  /** Before a rebuild. */
  clear(tx: Transaction, lineageId: string): Promise<void>;
};

export const joinsWithAPast = ({ events }: Saved): boolean =>
  events[0]?.seq !== 1 && events.some(({ type }) => type === "lineage.joined" || type === "project.joined");
