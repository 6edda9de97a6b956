import { listLineages } from "@/lib/service/lineages";
import { openTheDesk, rollBackAnUpgrade, splitForTheSale } from "./refunds-desk-past";
import { disagree, leaveWorkForAReviewer, specialise } from "./refunds-desk-present";
import { seedShopFleet } from "./shop-fleet";
import { OPERATIONS, Story } from "./story";

export const DEMO_LINEAGE = "demo-refunds-desk";

/** Makes the demo in a store that has never had a lineage. A demo that was removed is only archived, so it stays away. */
export async function seedDemoIfNew(): Promise<boolean> {
  const { items } = await listLineages(OPERATIONS, { limit: 1, order: "asc", unlisted: true });
  if (items.length > 0) return false;

  const story = new Story(DEMO_LINEAGE, Date.now());
  const opened = await openTheDesk(story);
  const steady = await rollBackAnUpgrade(story, opened);
  const joined = await splitForTheSale(story, steady);
  const specialists = await specialise(story, joined);
  await leaveWorkForAReviewer(story, await disagree(story, specialists));
  await seedShopFleet(Date.now());
  return true;
}
