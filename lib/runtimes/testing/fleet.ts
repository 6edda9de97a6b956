import { apiClient, TEST_ORIGIN } from "@/lib/api/testing/api-client";
import { all, client } from "@/lib/client/testing/clients";
import type { NewFleet } from "@/lib/contract/schema/fleets";

/** A fleet, with the options by which an app connects to it and what an admin sees of its conversations. */
export async function newFleet(fields: Partial<NewFleet> = {}) {
  const admin = client();
  const id = `fleet-${crypto.randomUUID()}`;
  await admin.createFleet({ id, name: "Refunds", sponsor: "support", scopes: ["payments.*", "crm.*"], ...fields });
  const { token } = await admin.createToken({ name: id, role: "operator", fleet: id });
  const network = { down: false, requests: 0 };
  const api = apiClient();

  async function fetch(url: string, init: RequestInit) {
    network.requests++;
    if (network.down) throw new TypeError("fetch failed");
    return api.fetch(url, init);
  }

  const lineageOf = async (conversation: string) => (await admin.openConversation(id, { conversation })).lineageId;
  const incarnations = async (conversation = "t") => all(admin.incarnations(await lineageOf(conversation)));

  return {
    id,
    admin,
    network,
    options: { fleet: id, url: TEST_ORIGIN, token, fetch, retries: 0 },
    lineageOf,
    incarnations,
    agentOf: async (conversation: string) => client({ token }).agent(await lineageOf(conversation)),
    reviews: async (conversation = "t") => all(admin.reviews({ lineage: await lineageOf(conversation) })),
    effects: async (conversation = "t") => all(admin.effects(await lineageOf(conversation))),

    /** Every incarnation after the first, as "merge reply < billing, care". */
    async story(conversation = "t") {
      const everyone = await incarnations(conversation);
      const nameOf = (parent: string) => everyone.find((one) => one.id === parent)?.name;
      return everyone
        .slice(1)
        .map(({ operation, name, parents }) => `${operation} ${name} < ${parents.map(nameOf).sort().join(", ")}`);
    },

    async approve(reviewId: string, answers = {}) {
      const { plan } = await admin.review(reviewId);
      return admin.decide(reviewId, { decision: "approve", basis: plan?.basis ?? "", reason: "Checked", ...answers });
    },
  };
}
