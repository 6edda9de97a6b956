import { useEffect, useSyncExternalStore } from "react";
import type { Subject } from "@/lib/layout/subject";

export type PaletteCommand = { label: string; run(): void };

/** What the page that is open lends to the palette. */
export type PaletteContext = {
  lineageId: string;
  commands: PaletteCommand[];
  show(incarnationId: string): void;
  trace(subject: Subject): void;
};

// The palette lives in the shell and the explorer in a page, so they meet here and not through props.
let context: PaletteContext | null = null;
let opened: { context: PaletteContext | null } | null = null;
const listeners = new Set<() => void>();

function setOpened(next: typeof opened): void {
  opened = next;
  for (const listener of listeners) listener();
}

export const openPalette = (): void => setOpened({ context });
export const closePalette = (): void => setOpened(null);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Null while the palette is closed. */
export function useOpenedPalette(): typeof opened {
  return useSyncExternalStore(
    subscribe,
    () => opened,
    () => null,
  );
}

export function usePaletteContext(offered: PaletteContext): void {
  useEffect(() => {
    context = offered;
    return () => {
      context = null;
    };
  });
}
