import type { ActDescription, GuardRules } from "./guard-types";

/** How a tool is gated in an SDK that cannot pause inside one. `Call` is what that SDK tells a tool of its call. */
export type ToolGateOptions<Input, Call> = Omit<GuardRules, "interrupts"> & {
  /** Names the act that a call stands for. */
  effect: (input: Input, call: Call) => ActDescription;
  /** Hears that the act waits for a person. */
  onReview?: (review: { id: string; url: string }, call: Call) => unknown;
  /** Say `false` to have the model told that the act waits for a person. By default the call waits too. */
  waitForApproval?: boolean;
};

export function requireEffect(options: { effect: unknown }): void {
  if (typeof options?.effect === "function") return;
  throw new TypeError("gate(tool, { effect }): effect must be a function that gives a call's action and target.");
}
