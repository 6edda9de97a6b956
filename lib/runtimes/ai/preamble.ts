import type { CallOptions } from "../../client";
import type { Model, ModelCall, PrepareStep } from "./sdk-types";

type Preamble = (options: CallOptions) => Promise<string>;

const NAMED_MODEL = `Stemma cannot give its preamble to a model that prepareStep only names. Return the model itself, as in gateway("provider/model").`;

function behind(preamble: Preamble, model: Model): Model {
  async function send(method: keyof Model, call: ModelCall): Promise<unknown> {
    const content = await preamble({ signal: call.abortSignal });
    return model[method]({ ...call, prompt: [{ role: "system", content }, ...call.prompt] });
  }
  return new Proxy(model, {
    get: (_model, name) =>
      name === "doGenerate" || name === "doStream" ? (call: ModelCall) => send(name, call) : Reflect.get(model, name),
  });
}

/** Adds the preamble as each step's prompt reaches its model, so the app's own prompts and history never hold it. */
export function withPreamble(preamble: Preamble, own: PrepareStep | undefined): PrepareStep {
  return async (step) => {
    const prepared = await own?.(step);
    const model = prepared?.model ?? step.model;
    if (typeof model === "string") throw new TypeError(NAMED_MODEL);
    return { ...prepared, model: behind(preamble, model) };
  };
}
