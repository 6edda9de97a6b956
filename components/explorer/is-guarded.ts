import type { Lineage } from "@/lib/api/schemas/lineage";

/** A session comes under its project only when its hooks ask Stemma before each call. */
export const isGuarded = ({ governed, fleetId, project }: Lineage): boolean => governed && fleetId === project?.id;
