"use client";

import { type ReactNode, useEffect, useState } from "react";
import { withStorage } from "../with-storage";

const EVENT = "stemma:toast";
const SHOWN_MS = 5000;

/** Says briefly that something is done. It outlasts a navigation. */
export function toast(message: string): void {
  window.dispatchEvent(new CustomEvent(EVENT, { detail: message }));
}

export function toastAfterReload(message: string): void {
  withStorage(() => sessionStorage.setItem(EVENT, message));
}

export function Toaster(): ReactNode {
  const [message, setMessage] = useState<string>();
  useEffect(() => {
    let timer: number | undefined;
    function show(event: Event): void {
      setMessage((event as CustomEvent<string>).detail);
      window.clearTimeout(timer);
      timer = window.setTimeout(() => setMessage(undefined), SHOWN_MS);
    }
    window.addEventListener(EVENT, show);
    withStorage(() => {
      const waiting = sessionStorage.getItem(EVENT);
      sessionStorage.removeItem(EVENT);
      if (waiting) toast(waiting);
    });
    return () => window.removeEventListener(EVENT, show);
  }, []);

  return (
    <div aria-live="polite" className="pointer-events-none fixed inset-x-4 bottom-20 z-70 flex justify-center">
      {message && (
        <p className="max-w-lg animate-appear rounded-lg bg-ink px-3.5 py-2 font-medium wrap-anywhere text-surface shadow-float">
          {message}
        </p>
      )}
    </div>
  );
}
