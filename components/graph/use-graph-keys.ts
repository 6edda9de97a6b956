import { useEffect, useRef, useState, type KeyboardEvent, type RefObject } from "react";
import { revealingViewpoint, type Framing } from "@/lib/layout/camera";
import { neighbourOf, type Heading } from "@/lib/layout/neighbours";
import type { Item } from "@/lib/layout/scene";
import type { ViewControl } from "./use-camera";

const HEADINGS: Record<Framing["direction"], Record<string, Heading>> = {
  right: { ArrowLeft: "parent", ArrowRight: "child", ArrowUp: "previous", ArrowDown: "next" },
  down: { ArrowUp: "parent", ArrowDown: "child", ArrowLeft: "previous", ArrowRight: "next" },
};

type Options = {
  framing: Framing;
  viewControl: ViewControl;
  frame: RefObject<HTMLElement | null>;
  selected: string | undefined;
  /** Called for an arrow without Shift, so that the selection can follow the focus. */
  onStep(item: Item): void;
  onEnd(end: "first" | "latest"): void;
};

/** Moves the focus from card to card. `focused` is the card that has it or last had it, which must stay mounted. */
export function useGraphKeys({ framing, viewControl, frame, selected, onStep, onEnd }: Options): {
  focused: string | undefined;
  focusOn(key: string): void;
  onKeyDown(event: KeyboardEvent, from: Item): void;
} {
  const [moved, setMoved] = useState<{ key: string; selected: string | undefined }>();
  const focused = moved && moved.selected === selected ? moved.key : selected;
  const owed = useRef<{ key: string | null; from: string | undefined } | null>(null);

  // The card may be a load and a render away, so the focus is owed until it appears.
  useEffect(() => {
    const element = frame.current;
    if (!element || !owed.current) return;
    const pay = (): void => {
      const key = owed.current && (owed.current.key ?? (selected === owed.current.from ? null : selected));
      const card = key ? element.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`) : null;
      if (!card) return;
      owed.current = null;
      card.focus({ preventScroll: true });
    };
    pay();
    const observer = new MutationObserver(pay);
    observer.observe(element, { childList: true, subtree: true });
    return () => observer.disconnect();
  });

  function focusOn(key: string): void {
    owed.current = { key, from: selected };
    setMoved({ key, selected });
  }

  function onKeyDown(event: KeyboardEvent, from: Item): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Home" || event.key === "End") {
      event.preventDefault();
      owed.current = { key: null, from: selected };
      return onEnd(event.key === "Home" ? "first" : "latest");
    }
    const heading = HEADINGS[framing.direction][event.key];
    if (!heading) return;
    event.preventDefault();
    const next = neighbourOf(framing.scene, from, heading);
    if (!next) return;
    viewControl.lookAt(revealingViewpoint(framing, viewControl.viewpoint(), next));
    focusOn(next.key);
    if (!event.shiftKey) onStep(next);
  }

  return { focused, focusOn, onKeyDown };
}
