import { useRef, useState } from "react";
import type { StemmaError } from "@/lib/client/errors";
import { asProblem } from "./api";

export type Action = {
  /** Does the work, unless some is already under way. What it throws becomes `problem`. */
  run: (work: () => Promise<unknown>) => Promise<void>;
  busy: boolean;
  problem: StemmaError | undefined;
  clear: () => void;
};

/** The state of a write that a person starts. */
export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<StemmaError>();
  const running = useRef(false);

  async function run(work: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setProblem(undefined);
    try {
      await work();
    } catch (error) {
      setProblem(asProblem(error));
    } finally {
      running.current = false;
      setBusy(false);
    }
  }

  return { run, busy, problem, clear: () => setProblem(undefined) };
}
