"use client";

import { Search } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { Kbd } from "../ui/kbd";
import { closePalette, openPalette, useOpenedPalette } from "./palette-state";
import { PaletteDialog } from "./palette-dialog";

/** The search button, and the palette that it, Ctrl+K, ⌘K or "/" opens. */
export function CommandPalette(): ReactNode {
  const opened = useOpenedPalette();
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const chord = event.metaKey || event.ctrlKey;
      const typing =
        event.target instanceof Element &&
        event.target.closest(
          "input:not([type=range], [type=radio], [type=checkbox]), textarea, select, [contenteditable], [role=menu]",
        );
      if (event.altKey || !(chord ? event.key === "k" : event.key === "/" && !typing)) return;
      event.preventDefault();
      openPalette();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, []);

  return (
    <>
      <button
        type="button"
        onClick={openPalette}
        aria-keyshortcuts="Control+K Meta+K /"
        className="flex h-8 w-full shrink-0 items-center gap-2 rounded-md border border-line-strong bg-surface px-2 text-muted shadow-card hover:text-ink"
      >
        <Search aria-hidden className="size-4" />
        Search
        <span aria-hidden className="ml-auto flex">
          <Kbd>/</Kbd>
        </span>
      </button>
      {opened && <PaletteDialog context={opened.context} onClose={closePalette} />}
    </>
  );
}
