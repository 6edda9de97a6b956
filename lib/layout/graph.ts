import { z } from "zod";
import { INCARNATION_STATUSES } from "../contract/schema/manifest";
import { OPERATIONS } from "../contract/schema/operations";

const cell = { rank: z.int(), lane: z.int() };
const link = z.object({
  ...cell,
  id: z.string(),
  colour: z.int(),
  route: z.enum(["lane", "side"]),
  after: z.int().optional().describe("The edge leaves from the join that follows this rank."),
});

const placed = z.object({
  ...cell,
  id: z.string(),
  operation: z.enum(OPERATIONS),
  colour: z.int().describe("Counts the lineage's branches in order of appearance."),
  links: z.array(link).describe("Its parents."),
  checkpoint: link.nullable(),
});

const node = placed.extend({
  name: z.string(),
  status: z.enum(INCARNATION_STATUSES),
  createdAt: z.string(),
  endedAt: z.string().nullable(),
  quiet: z.boolean().optional().describe("It is live, and its imported session has had no record for 24 hours."),
  inferred: z.boolean(),
  count: z.int().describe("1, or the length of the folded run that it begins."),
  duties: z.int().describe("The active commitments that its branch owes, while it is live."),
  doubts: z.int().describe("Its branch's unconfirmed effects, while it is live."),
  missedPreamble: z.boolean().describe("The lineage had an identity, and this incarnation was never sent it."),
  lit: z.boolean().describe("False when it is off the trace or out of the focus."),
});

const ghost = z.object({
  reviewId: z.string(),
  operation: z.enum(["fork", "merge"]),
  observed: z.boolean().describe("The fork has already happened, and only its duties wait."),
  title: z.string(),
  links: z.array(link),
});

export const graphSchema = z
  .object({
    seq: z.int().describe("The event that it is as of."),
    at: z.string().describe("When that event occurred."),
    firstSeq: z.int().describe("The activation, before which there is nothing to draw."),
    incarnations: z.int().describe("How many the whole lineage had by then."),
    ranks: z.int().describe("The depth of the whole lineage."),
    nextColour: z.int().describe("The `colour` that the next new branch will have."),
    centre: z.object({ ...cell, id: z.string() }).describe("The incarnation asked for, or else the latest."),
    columns: z.array(z.object({ from: z.int(), to: z.int() })).describe("Each is one rank, or a folded run of ranks."),
    nodes: z.array(node),
    beyond: z.array(placed).describe("Later incarnations with an edge that reaches into or across the window."),
    returns: z
      .array(z.object({ delegate: link, delegator: link, rank: z.int() }))
      .describe("Delegates that reported back. Each meets its delegator's lane in a join that follows `rank`."),
    ghosts: z.array(ghost).describe("Forks and merges that wait for a reviewer."),
  })
  .meta({ id: "GraphWindow" });

export type Graph = z.infer<typeof graphSchema>;
export type GraphNode = z.infer<typeof node>;
export type Ghost = z.infer<typeof ghost>;
