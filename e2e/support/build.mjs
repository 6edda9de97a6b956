import { buildAll } from "../../scripts/lib/build.mjs";

export default async function buildIfStale() {
  await buildAll();
}
