"use client";

import clsx from "clsx";
import { Menu, X } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useCaller } from "../caller";
import { Button } from "../ui/button";
import { Logo } from "../ui/logo";
import { capitalise } from "../words";
import { Navigation } from "./navigation";

type Props = { search?: ReactNode; signOut?: ReactNode; children: ReactNode };

/** A page that should fill the viewport, and not scroll, takes `h-(--page-height)`. */
export function Shell({ search, signOut, children }: Props): ReactNode {
  const { actor, role } = useCaller();
  const [menuOpen, setMenuOpen] = useState(false);
  const close = (): void => setMenuOpen(false);

  return (
    <div className="flex min-h-dvh flex-col [--page-height:calc(100dvh-3rem)] lg:flex-row lg:[--page-height:100dvh]">
      <a
        href="#content"
        className="fixed -top-20 left-2 z-70 rounded-md bg-ink px-3 py-2 text-surface focus:top-2 print:hidden"
      >
        Skip to content
      </a>
      <header
        onKeyDown={(event) => event.key === "Escape" && close()}
        className="sticky top-0 z-40 flex shrink-0 flex-col bg-canvas lg:h-dvh lg:w-52 lg:border-r print:hidden"
      >
        <div className="flex h-12 shrink-0 items-center justify-between px-4 max-lg:border-b lg:h-14">
          <Link href="/" onClick={close} className="flex rounded">
            <Logo />
          </Link>
          <Button
            variant="ghost"
            className="-mr-2 lg:hidden"
            aria-expanded={menuOpen}
            aria-controls="sidebar"
            onClick={() => setMenuOpen(!menuOpen)}
          >
            {menuOpen ? <X aria-hidden /> : <Menu aria-hidden />}
            Menu
          </Button>
        </div>
        <div
          id="sidebar"
          className={clsx(
            "flex flex-1 flex-col gap-3 overflow-y-auto bg-canvas p-3 max-lg:fixed max-lg:inset-0 max-lg:top-12 lg:pt-1",
            !menuOpen && "max-lg:hidden",
          )}
        >
          {search}
          <Navigation onNavigate={close} />
          <div className="mt-auto flex items-center gap-2 border-t pt-3 pl-1">
            <span
              aria-hidden
              className="grid size-7 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent uppercase"
            >
              {[...actor.name][0]}
            </span>
            <p className="min-w-0 flex-1 text-xs">
              <span className="block truncate font-medium">{actor.name}</span>
              <span className="text-faint">{capitalise(role)} role</span>
            </p>
            {signOut}
          </div>
        </div>
      </header>
      <main id="content" tabIndex={-1} className="flex min-w-0 flex-1 flex-col bg-surface outline-none">
        {children}
      </main>
    </div>
  );
}
