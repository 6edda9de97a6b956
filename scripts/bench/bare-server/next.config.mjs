// The baseline of gate.bench.ts: a Next app with one route, built apart so that Stemma itself has no such route.
export { default } from "../../../next.config.mjs";
