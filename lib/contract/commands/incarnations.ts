import { Refusal } from "../refusal";
import { byCaller, type Handlers } from "./handler";

export const incarnationHandlers: Handlers<"rename" | "transcript.bind" | "preamble.deliver"> = {
  rename({ name }, subject) {
    const { id, name: current } = subject.incarnation;
    return { events: name === current ? [] : [byCaller(subject, "incarnation.renamed", { incarnationId: id, name })] };
  },

  "transcript.bind"({ transcriptId }, subject) {
    const { id, transcriptId: bound } = subject.incarnation;
    if (bound === transcriptId) return { events: [] };
    if (bound)
      throw new Refusal(
        "transcript-bound",
        `transcriptId: this incarnation's is '${bound}', and is set only once. A new conversation is a handoff.`,
      );
    return { events: [byCaller(subject, "incarnation.bound", { incarnationId: id, transcriptId })] };
  },

  /** Recorded once for each version of the identity. */
  "preamble.deliver"({ via = "api" }, subject) {
    const { id, preamble } = subject.incarnation;
    const { identityVersion } = subject.facts.lineage;
    if (preamble?.identityVersion === identityVersion) return { events: [] };
    return { events: [byCaller(subject, "preamble.delivered", { incarnationId: id, identityVersion, via })] };
  },
};
