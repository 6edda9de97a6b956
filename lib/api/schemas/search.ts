import { z } from "zod";

export const searchHitSchema = z
  .object({
    kind: z.enum(["incarnation", "commitment", "effect"]),
    id: z.string().describe("An incarnation's or commitment's id, or an effect's key."),
    lineageId: z.string(),
    lineageName: z.string(),
    incarnationId: z.string().describe("The incarnation itself, or the one that made the commitment or the effect."),
    title: z.string(),
    detail: z.string(),
    status: z.string(),
  })
  .meta({ id: "SearchHit" });

export type SearchHit = z.infer<typeof searchHitSchema>;
