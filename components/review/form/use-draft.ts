import { useCallback, useEffect, useState } from "react";
import { useCaller } from "../../caller";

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

/** Storage may be switched off or full. The form then works on, without surviving a reload. */
function withStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(window.localStorage);
  } catch {
    return undefined;
  }
}

/** What a person has entered in one form, kept in their browser until it is sent. Render it in the browser only. */
export function useDraft<Draft extends object>(name: string, blank: () => Draft): DraftStore<Draft> {
  const key = `stemma.draft.1:${useCaller().actor.id}:${name}`;
  const [{ draft, touched }, setState] = useState(() => {
    const kept = withStorage((storage): Draft | null => JSON.parse(storage.getItem(key) ?? "null"));
    return { draft: { ...blank(), ...kept }, touched: Boolean(kept) };
  });

  useEffect(() => {
    if (touched) withStorage((storage) => storage.setItem(key, JSON.stringify(draft)));
  }, [key, draft, touched]);

  const edit = useCallback<Edit<Draft>>((change) => {
    setState(({ draft }) => ({
      draft: { ...draft, ...(typeof change === "function" ? change(draft) : change) },
      touched: true,
    }));
  }, []);

  const forget = (): void => withStorage((storage) => storage.removeItem(key));
  function startOver(): void {
    forget();
    setState({ draft: blank(), touched: false });
  }

  return { draft, edit, touched, startOver, forget };
}
