import { observe } from "../../testing/read";
import { codex } from "../format";

export const effectsIn = async (files) => (await observe(files, [codex])).of("effect");

export const actsIn = async (files) =>
  (await effectsIn(files)).map(({ action, target, outcome }) => `${action} ${target} (${outcome})`);
