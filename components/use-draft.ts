import { useCallback, useEffect, useState } from "react";
import { useCaller } from "./caller";
import { withStorage } from "./with-storage";

export type Edit<Draft> = (change: Partial<Draft> | ((draft: Draft) => Partial<Draft>)) => void;

export type DraftStore<Draft> = {
  draft: Draft;
  edit: Edit<Draft>;
  /** Whether the person has changed anything. Only then is the draft kept. */
  touched: boolean;
  startOver: () => void;
  /** Drops the kept copy, and leaves the form as it is. */
  forget: () => void;
};

const PREFIX = "stemma.draft.1:";

/** A draft keeps the words that its form showed. */
export function dropDraftsWith(texts: string[]): void {
  const sought = texts
    .filter((text) => text.length >= 3)
    .map((text) => JSON.stringify(text.slice(0, 100)).slice(1, -1));
  withStorage(() => {
    for (const [key, draft] of Object.entries<string>(localStorage))
      if (key.startsWith(PREFIX) && sought.some((text) => draft.includes(text))) localStorage.removeItem(key);
  });
}

/** What a person has entered in one form, kept in their browser until it is sent. Render it in the browser only. */
export function useDraft<Draft extends object>(name: string, blank: () => Draft): DraftStore<Draft> {
  const key = `${PREFIX}${useCaller().actor.id}:${name}`;
  const [{ draft, touched }, setState] = useState(() => {
    const kept = withStorage((): Draft | null => JSON.parse(localStorage.getItem(key) ?? "null"));
    return { draft: { ...blank(), ...kept }, touched: Boolean(kept) };
  });

  useEffect(() => {
    if (touched) withStorage(() => localStorage.setItem(key, JSON.stringify(draft)));
  }, [key, draft, touched]);

  const edit = useCallback<Edit<Draft>>((change) => {
    setState(({ draft }) => ({
      draft: { ...draft, ...(typeof change === "function" ? change(draft) : change) },
      touched: true,
    }));
  }, []);

  const forget = (): void => withStorage(() => localStorage.removeItem(key));
  function startOver(): void {
    forget();
    setState({ draft: blank(), touched: false });
  }

  return { draft, edit, touched, startOver, forget };
}
