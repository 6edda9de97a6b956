import { z } from "zod";
import { eventSchema } from "@/lib/contract/events/catalogue";
import { json } from "@/lib/contract/schema/primitives";

export const listedEventSchema = z.strictObject({ ...eventSchema.shape, remains: json.optional() });

export type ListedEvent = z.infer<typeof listedEventSchema>;
