import type { Projection } from "../projection";

export const graphProjection: Projection = { update: async () => {}, clear: async () => {} };
