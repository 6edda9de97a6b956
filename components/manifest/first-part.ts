import type { Manifest } from "@/lib/contract/schema/manifest";
import type { PARTS } from "../explorer/view";

/** The part that a manifest opens on. That a connected agent owes nothing is a fact; of an imported one it says little. */
export function firstPart(manifest: Manifest): (typeof PARTS)[number] {
  if (!manifest.observed || manifest.commitments.length > 0) return "owes";
  if (manifest.effects.length > 0) return "did";
  if (manifest.preferences.length > 0) return "prefers";
  return manifest.handoff ? "handoff" : "about";
}
