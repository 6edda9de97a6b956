import { z } from "zod";
import { type Tool, tool } from "./tool";

export const sessionTools: Record<string, Tool> = {
  whoami: tool({
    title: "Who am I",
    description: "Your stable id, which outlives your name, with your status and what you are allowed to do.",
    input: {},
    readOnly: true,
    async run(_input, { agent }) {
      const { id, name, transcriptId, lineageId, role, status, authority } = await agent.manifest();
      const { scopes, expiresAt } = authority;
      const grant = { status: authority.status, scopes, expiresAt };
      return { incarnationId: id, name, transcriptId, lineageId, role, status, authority: grant };
    },
  }),

  preamble: tool({
    title: "My preamble",
    description:
      "Your instructions word for word, what the last session handed over, what you owe, and what you must not do again. Call it at the start of each session, and after your context has been compacted.",
    input: {},
    run: (_input, { agent }) => agent.preamble({ via: "mcp" }),
  }),

  hand_off: tool({
    title: "Hand off",
    description:
      "End this session and leave a record for the next. Stemma carries your identity, promises and effects by itself, so do not restate them. From then on these tools speak as the next session.",
    input: {
      scope_state: z.string().describe("Where the work stands: what is done, what is under way, what comes next."),
      active_decisions: z.array(z.string()).optional().describe("Decisions that still bind, each with its reason."),
      constraint_compliance_log: z
        .array(
          z.strictObject({
            constraint: z.string().describe("Its id, as in your preamble."),
            result: z.enum(["upheld", "violated"]),
            evidence: z.string().optional(),
          }),
        )
        .optional()
        .describe("Only the constraints that were really put to the test in this session."),
      drift_indicators: z
        .array(z.string())
        .optional()
        .describe("Ways in which you have strayed from your identity. A person is told of each."),
      name: z.string().optional().describe("The next session's name, if not yours."),
      transcriptId: z.string().optional().describe("The next conversation's id, only if you know it."),
    },
    async run({ name, transcriptId, ...document }, { agent, next }) {
      const child = await agent.handoff({ child: { name, transcriptId }, document });
      const speaking = await next().catch(() => child);
      const note =
        speaking.id === child.id
          ? "These tools now speak as the next session, which should begin by calling preamble."
          : "The handoff is recorded, but the next session needs a credential from an operator.";
      return { incarnationId: child.id, note };
    },
  }),
};
