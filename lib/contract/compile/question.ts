import type { Actor } from "../schema/manifest";
import type { Finding } from "../schema/plan";
import { requester, type CompileContext } from "./draft";

/** Something that a merge must settle. `because` says how it was, and is null while it still blocks. */
export type Question = { finding: Finding; because: string | null };

/** Who gave the resolution of a finding: the approver if they answered it, and otherwise whoever asked. */
export function resolver(context: CompileContext, findingId: string): Actor {
  return context.review?.answered.includes(findingId) ? context.caller.actor : requester(context);
}
