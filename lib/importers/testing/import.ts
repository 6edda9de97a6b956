import { runImport } from "../run-import";
import { inputsOf } from "./read";

/** Imports `files`, as `inputsOf` takes them, through an `apiClient()`. */
export const importFiles = (api, files, options) => runImport(inputsOf(files), api.transport, options);

/** All that a lineage holds. `operations` counts its incarnations by operation. */
export async function lineageIn(api, id) {
  const list = async (path) => (await api.get(`${path}${path.includes("?") ? "&" : "?"}limit=1000`)).items;
  const [lineage, incarnations, commitments, effects, reviews] = await Promise.all([
    api.get(`/lineages/${id}`),
    ...["incarnations", "commitments", "effects"].map((kind) => list(`/lineages/${id}/${kind}`)),
    list(`/reviews?lineage=${id}`),
  ]);
  const operations = {};
  for (const { operation } of incarnations) operations[operation] = (operations[operation] ?? 0) + 1;
  return { lineage, incarnations, commitments, effects, reviews, operations };
}

export const NOTHING = { incarnations: 0, commitments: 0, effects: 0 };

export const rows = (items, ...fields) => items.map((item) => fields.map((field) => item[field]));
