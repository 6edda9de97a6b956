import type { Step } from "../format";

/** The last step of a subagent, or none if it is not known to have ended. */
export function subagentEnd(returned: boolean | undefined, at: string | undefined): Step[] {
  if (returned === undefined) return [];
  if (returned) return [{ type: "end", reason: "It returned its result.", at }];
  return [{ type: "end", reason: "It was stopped.", at, returned }];
}
