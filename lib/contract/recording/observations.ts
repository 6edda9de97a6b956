// What a history says has happened, in no tool's own terms. Formats make these on the client; the server turns them
// into operations and commands. Each has a key that comes from the source, so sending it again adds nothing.
import { z } from "zod";
import { identitySchema } from "../schema/policy";
import { action, id, labels, text, time } from "../schema/primitives";
import { EXCERPT, excerpt } from "./excerpt";

/** Small enough that a batch fits a request body, and that other writes never wait long behind one. */
export const BATCH = { observations: 500, bytes: 768 * 1024 } as const;
export const MAX_LANDMARKS = 100;
export const MAX_FORKS = 20;
export const MAX_CONNECTED_LABELS = 20;
export const MAX_REFS = 100;
export const MAX_BRANCHES = 20;

export const ALERT_CODES = ["effect-survived-rewind", "effect-repeated", "todo-lost", "work-overlapped"] as const;

/** Whoever sends it, the server stores only a masked excerpt. */
const words = (length: number): z.ZodString => text.overwrite((value) => excerpt(value, length) || "…");

const excerpts = (texts: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(texts).map(([name, value]) => [name, excerpt(value)]));

/** Unique in the lineage, and the same in every file that holds a copy of the record. */
const key = z.string().regex(/^[\x21-\x7e]{1,200}$/, "must be 1 to 200 printable ASCII characters");

const common = { session: id, at: time.optional() };

const origin = z.strictObject({
  type: z.enum(["fork", "delegate", "handoff"]),
  session: id
    .optional()
    .describe("The parent; by default the latest of the series. An unknown one is recorded by this id alone."),
  inferred: z.boolean().optional().describe("The importer worked the link out; the source does not state it."),
  summary: words(EXCERPT.text).optional().describe("What a handoff carried over."),
});

/** A conversation. Its id becomes that of its first incarnation. It must come before its other observations. */
const session = z.strictObject({
  type: z.literal("session"),
  ...common,
  source: z.string().regex(/^[a-z][a-z0-9-]{0,39}$/),
  transcriptId: id.optional(),
  formerly: id.optional().describe("Another id under which it may be on record. It then goes on from there."),
  name: words(EXCERPT.name).optional().describe("A changed name is a rename."),
  labels: labels.overwrite(excerpts).optional(),
  provisional: z.boolean().optional().describe("It is only mentioned here, so it changes nothing already known."),
  onlyIfKnown: z.boolean().optional().describe("Unless it is on record already, it and its commits are left out."),
  dutiesRecorded: z.boolean().optional(),
  identity: identitySchema.optional().describe("Used only if this starts a lineage."),
  origin: origin.optional(),
  project: z
    .strictObject({
      root: words(EXCERPT.text).describe("The repository's main folder, or else the working directory."),
      folder: z
        .string()
        .overwrite((value) => excerpt(value))
        .describe("The working directory within its checkout, or empty."),
    })
    .optional()
    .describe("Sessions with the same `root` are one observed fleet."),
  forks: z.array(id).max(MAX_FORKS).optional().describe("Sessions forked from it, which may be on record already."),
  series: key.optional().describe("What sessions that follow one another have in common, if they name no parent."),
  key: key.optional().describe("Recognises a subagent that a copy of its parent's transcript mentions again."),
  connectedLabels: z
    .array(key)
    .max(MAX_CONNECTED_LABELS)
    .optional()
    .describe("Labels, as key:value, that its lineage has if its runtime is connected. It then adds to that lineage."),
  landmarks: z
    .array(key)
    .max(MAX_LANDMARKS)
    .optional()
    .describe("Its landmarks, oldest first. A new session that has one of another's is a fork of that one."),
});

/** The first reply after a start, a compaction or a rewind: a record, unique in the world, that only a copy shares. */
const landmark = z.strictObject({ type: z.literal("landmark"), ...common, key });

const compaction = z.strictObject({
  type: z.literal("compaction"),
  ...common,
  ordinal: z.int().min(1).describe("1 for the session's first. It matches a live report with the transcript's."),
  key: key.optional(),
  summary: words(EXCERPT.text).optional(),
  inferred: z.boolean().optional(),
});

/** A hook's report of a compaction. It takes no reading of the transcript, whose own record is matched by its time. */
const compacted = z.strictObject({
  type: z.literal("compacted"),
  ...common,
  after: time.describe("A time before it, and after any earlier compaction."),
});

const rewind = z.strictObject({
  type: z.literal("rewind"),
  ...common,
  key,
  checkpoint: key.optional().describe("The compaction or rewind that it went back to; by default the session's start."),
  checkpointRef: words(EXCERPT.text).optional(),
  inferred: z.boolean().optional(),
});

const todo = z.strictObject({
  type: z.literal("todo"),
  ...common,
  key,
  text: words(EXCERPT.text),
  status: z.enum(["open", "completed", "dropped"]),
});

const effect = z.strictObject({
  type: z.literal("effect"),
  ...common,
  key,
  call: key.optional().describe("The id by which hooks know the call, if that is not `key`."),
  action,
  target: words(EXCERPT.text),
  outcome: z.enum(["succeeded", "failed", "refused", "unknown"]),
  receipt: words(EXCERPT.text).optional(),
  refs: z.array(words(EXCERPT.text)).max(MAX_REFS).optional(),
});

/** One thing that a reviewer should hear about. Those of one code are gathered into one review. */
const alert = z.strictObject({
  type: z.literal("alert"),
  ...common,
  code: z.enum(ALERT_CODES),
  key: key.describe("The effect or todo that it is about."),
  with: key.optional().describe("For an overlap, the other agent's write."),
});

/** From here on a todo, which may be another session's, is this session's to do. */
const claim = z.strictObject({ type: z.literal("claim"), ...common, key: key.describe("The todo's.") });

/** A subagent has ended. */
const end = z.strictObject({
  type: z.literal("end"),
  ...common,
  reason: words(EXCERPT.text),
  returned: z.boolean().optional().describe("False if it was stopped, and reported nothing back."),
});

/** What is known of a session once all of it has been read. `at` is the time of its latest record. */
const note = z.strictObject({
  type: z.literal("note"),
  ...common,
  asked: words(EXCERPT.text).optional().describe("Its first request."),
  branches: z.array(words(EXCERPT.name)).max(MAX_BRANCHES).optional().describe("The git branches that it worked on."),
});

export const observationSchema = z
  .discriminatedUnion("type", [session, landmark, compaction, compacted, rewind, todo, effect, alert, claim, end, note])
  .meta({ id: "Observation" });

export const batchSchema = z.strictObject({ observations: z.array(observationSchema).max(BATCH.observations) });

export const addedSchema = z.object({
  incarnations: z.int(),
  commitments: z.int(),
  effects: z.int(),
  alerts: z.int(),
  inferred: z.int().describe("Operations whose parent the importer worked out."),
});

export const batchAnswerSchema = z.object({
  sessions: z
    .array(z.object({ session: z.string(), lineageId: z.string(), incarnationId: z.string() }))
    .describe("Where each session of the batch stands now."),
  added: addedSchema,
  warnings: z.array(z.object({ session: z.string(), message: z.string() })),
});

export type Observation = z.infer<typeof observationSchema>;
export type ObservationOf<T extends Observation["type"]> = Extract<Observation, { type: T }>;
export type AlertCode = (typeof ALERT_CODES)[number];
export type Added = z.infer<typeof addedSchema>;
export type BatchAnswer = z.infer<typeof batchAnswerSchema>;
