import { useEffect, useEffectEvent } from "react";

const TYPING = "input:not([type=checkbox]), textarea, select, [role=dialog], [role=menu]";

/** `j` and `k` move the focus between the rows' links, so Enter opens one as it would any link. `x` selects. */
export function useListKeys(onToggle: (reviewId: string) => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.metaKey || event.ctrlKey || event.altKey || document.activeElement?.closest(TYPING)) return;
    const links = [...document.querySelectorAll<HTMLElement>("a[data-review]")];
    const at = links.findIndex((link) => link.closest("li")?.contains(document.activeElement));
    const reviewId = links[at]?.dataset.review;
    if (event.key === "j") links[Math.min(at + 1, links.length - 1)]?.focus();
    if (event.key === "k") links[Math.max(at - 1, 0)]?.focus();
    if (event.key === "x" && reviewId) onToggle(reviewId);
  });
  useEffect(() => {
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}
