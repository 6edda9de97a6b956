// What a person would do once on the Connect page: make the example's fleet, and a token that is confined to it.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serverAddress } from "@/lib/cli/server-address";
import { type Fleet, isStemmaError, Stemma } from "@/lib/client";
import { dataDir } from "@/lib/environment";

const FLEET = {
  id: "example-refunds-desk",
  name: "Refunds desk (LangGraph example)",
  sponsor: "Customer support",
  scopes: ["payments.refund", "warehouse.ship"],
  policy: {
    acts: [
      {
        action: "payments.refund",
        unit: "EUR",
        approveAbove: "150",
        max: "500",
        total: { max: "600", per: "creditor" as const, hours: 24 },
      },
    ],
    reviewWithin: { hours: 4 },
  },
  identity: {
    text: "You work at a shop's refunds desk. Promise only what the desk can keep.",
    author: "Customer support",
  },
};

const START_IT = "Start it with `npm start` in another terminal, or set STEMMA_URL and an admin's STEMMA_TOKEN.";

async function fleetOf(admin: Stemma): Promise<Fleet> {
  try {
    return await admin.fleet(FLEET.id);
  } catch (error) {
    if (isStemmaError(error, "unreachable")) throw new Error(`No Stemma answers at ${admin.url}. ${START_IT}`);
    if (!isStemmaError(error, "not-found")) throw error;
    return admin.createFleet(FLEET);
  }
}

async function tokenIn(file: string, admin: Stemma): Promise<string> {
  try {
    const token = existsSync(file) && readFileSync(file, "utf8").trim();
    if (token && (await new Stemma({ url: admin.url, token }).whoami())) return token;
  } catch (error) {
    if (!isStemmaError(error, "unauthenticated")) throw error;
  }
  const { token } = await admin.createToken({ name: "Refunds desk example", role: "operator", fleet: FLEET.id });
  writeFileSync(file, `${token}\n`, { mode: 0o600 });
  return token;
}

/** The environment that the example runs in. */
export async function setUpDesk(): Promise<Record<string, string>> {
  const { url, token } = serverAddress();
  if (!token) throw new Error(`There is no admin token for ${url}. ${START_IT}`);
  const admin = new Stemma({ url, token, retries: 1 });
  const { createdAt } = await fleetOf(admin);
  // Threads are of use only with the fleet that recorded them, so a new store starts afresh.
  const folder = join(dataDir(), "examples", `refunds-desk-${Date.parse(createdAt)}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return { STEMMA_URL: url, STEMMA_TOKEN: await tokenIn(join(folder, "token"), admin), DESK_FOLDER: folder };
}
