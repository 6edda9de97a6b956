import type { StaffCaller } from "@/lib/contract/caller";
import { previewPolicy } from "@/lib/contract/policy-preview/preview";
import type { Policy } from "@/lib/contract/schema/policy";
import type { PolicyPreview } from "@/lib/contract/schema/policy-preview";
import { read } from "./access";
import { newContext } from "./write";

export function getPolicyPreview(caller: StaffCaller, lineageId: string, draft: Policy): Promise<PolicyPreview> {
  const context = newContext(caller);
  return read(caller, lineageId, (reader) => reader.ask((facts) => previewPolicy(draft, facts, context)));
}
