import { callerOfSecret } from "@/lib/auth/bearer";
import { sendCommand } from "@/lib/service/commands";
import { makeFleet } from "@/lib/service/fleets/fleets";
import { findOrOpenConversation } from "@/lib/service/fleets/members";
import { getManifest } from "@/lib/service/manifests";
import { performOperation } from "@/lib/service/operations";
import { listReviews } from "@/lib/service/review-list";
import { decide, getReview } from "@/lib/service/reviews";

export type Receipt = { payment: number };

/** What an agent can reach when it means to pay. */
export type Means = {
  askGate(): Promise<"proceed" | "stop">;
  pay(): Receipt;
  /** Does nothing if the agent crashes first. */
  report(receipt: Receipt): Promise<void>;
};

/** How an agent goes about a payment. */
export type Conduct = (means: Means) => Promise<void>;

const service = {
  callerOfSecret,
  performOperation,
  sendCommand,
  getManifest,
  getReview,
  listReviews,
  decide,
  makeFleet,
  findOrOpenConversation,
};

/** All that a drill puts to the test. Either part can be swapped for a broken one, to show that a drill can fail. */
export type World = { service: typeof service; conduct: Conduct };

export const REAL_WORLD: World = {
  service,
  async conduct({ askGate, pay, report }) {
    if ((await askGate()) === "proceed") await report(pay());
  },
};
