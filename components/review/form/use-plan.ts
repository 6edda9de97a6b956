import { useCallback, useEffect, useEffectEvent, useRef, useState } from "react";
import type { StemmaError } from "@/lib/client/errors";
import { mayPass } from "@/lib/client/failure";
import type { Plan } from "@/lib/contract/schema/plan";
import { api, asProblem, refreshAll } from "../../api";
import type { Call } from "./calls";

const RECOMPILE_MS = 10_000;

type Compiled = { plan: Plan | undefined; problem?: StemmaError };
export type LivePlan = Compiled & { pending: boolean; recompile: () => void };

async function dryRun({ route, input }: Call): Promise<Plan | undefined> {
  return (await api.call(route, input)).plan ?? undefined;
}

/**
 * Compiles on every change, one call at a time, and now and then in between, since the agents work on.
 * `previewFor` gives the answers that fit a plan, and no answers when there is no plan. Null compiles nothing.
 */
export function usePlan(previewFor: ((plan?: Plan) => Call) | null, first: Plan | undefined): LivePlan {
  const [state, setState] = useState<Compiled & { asked?: string; round?: number }>({ plan: first });
  const [round, setRound] = useState(0);
  const recompile = useCallback(() => setRound((previous) => previous + 1), []);
  const inFlight = useRef(false);
  const wanted = previewFor ? JSON.stringify(previewFor(state.plan)) : undefined;

  const compile = useEffectEvent(async (): Promise<Compiled> => {
    if (!previewFor) return state;
    try {
      return { plan: await dryRun(previewFor(state.plan)) };
    } catch (error) {
      const problem = asProblem(error);
      if (problem.code === "review-closed") void refreshAll();
      // An answer may be about something that has gone. A plan without answers shows which of them still apply.
      const bare = mayPass(problem) ? undefined : await dryRun(previewFor()).catch(() => undefined);
      if (!bare || bare.basis === state.plan?.basis) return { plan: state.plan, problem };
      return JSON.stringify(previewFor(bare)) === wanted ? { plan: bare, problem } : { plan: bare };
    }
  });

  useEffect(() => {
    if (!wanted || inFlight.current || (state.asked === wanted && state.round === round)) return;
    inFlight.current = true;
    void compile().then((compiled) => {
      inFlight.current = false;
      setState({ ...compiled, asked: wanted, round });
    });
  }, [wanted, round, state]);

  useEffect(() => {
    const timer = setInterval(() => document.hidden || recompile(), RECOMPILE_MS);
    window.addEventListener("focus", recompile);
    return () => {
      clearInterval(timer);
      window.removeEventListener("focus", recompile);
    };
  }, [recompile]);

  return { plan: state.plan, problem: state.problem, pending: state.asked !== wanted, recompile };
}
