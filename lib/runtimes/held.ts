/** What a conversation waits for. `url` is the review's page. */
export type Hold = { reviewId: string; kind: string; url: string };

/** A review holds the conversation. Each adapter turns this into its runtime's way of pausing. */
export class Held extends Error {
  override readonly name = "Held";

  constructor(readonly hold: Hold) {
    super(`The ${hold.kind} waits for a reviewer at ${hold.url}`);
  }
}
