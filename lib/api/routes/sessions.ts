import {
  callResultSchema,
  sessionStartSchema,
  startedSessionSchema,
  toolCallSchema,
} from "@/lib/contract/schema/live-sessions";
import { beginCall, endCall, startSession } from "@/lib/service/live/sessions";
import { endpoint } from "../frame/endpoint";

export const sessionsEndpoints = [
  endpoint({
    method: "POST",
    path: "/sessions",
    summary: "Record that a coding agent's session starts, and get its preamble",
    description: "A start, a resume, a compaction, a fork or a subagent. Sending it again adds nothing.",
    access: "operator",
    storeWide: true,
    body: sessionStartSchema,
    answers: { 200: startedSessionSchema },
    handle: async ({ caller, body }) => ({ status: 200, body: await startSession(caller, body) }),
  }),
  endpoint({
    method: "POST",
    path: "/sessions/{id}/calls",
    summary: "Ask whether a session may make a tool call",
    description:
      "The session must have been started with `enforce`. The call's acts all begin, or the gate's refusal is the answer.",
    access: "operator",
    storeWide: true,
    body: toolCallSchema,
    answers: { 204: null },
    async handle({ caller, params, body }) {
      await beginCall(caller, params.id, body);
      return { status: 204 };
    },
  }),
  endpoint({
    method: "POST",
    path: "/sessions/{id}/calls/{call}/result",
    summary: "Say how a tool call ended",
    description: "Without this, the call's acts stay in doubt until its transcript is imported.",
    access: "operator",
    storeWide: true,
    body: callResultSchema,
    answers: { 204: null },
    async handle({ caller, params, body }) {
      await endCall(caller, params.id, params.call, body);
      return { status: 204 };
    },
  }),
];
