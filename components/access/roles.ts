import type { Role } from "@/lib/contract/caller";

export const ROLE_MEANINGS: Record<Role, string> = {
  viewer: "Reads lineages and previews operations.",
  operator: "Also runs operations and commands, and imports history.",
  reviewer: "Also decides reviews.",
  admin: "Also sets policy, and manages people and tokens.",
};
