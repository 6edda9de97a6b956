import type { Projection } from "../projection";

export const webhookProjection: Projection = { update: async () => {}, clear: async () => {} };
