import { expect, test } from "vitest";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { admin, operate, standalone } from "./fleets/testing/fleet";

useScratchDatabase();

const identityWith = (texts: object) => ({
  text: "Be careful.",
  author: "risk desk",
  constraints: Object.entries(texts).map(([id, text]) => ({ id, text })),
});

test.each([
  ["was reworded since", { cap: "At most 50" }, {}, "cap", ["untested"]],
  [
    "was reworded, when the session says that it saw that",
    { cap: "At most 50" },
    { identity_version: 2 },
    "cap",
    ["violated"],
  ],
  ["was removed since", {}, {}, "cap", []],
  ["was added since", { tone: "Be polite" }, {}, "tone", ["violated"]],
])("a report on a constraint that %s", async (_, revised, stated, constraint, results) => {
  const id = await standalone({ identity: identityWith({ cap: "At most 500" }) });
  await admin.post(`/lineages/${id}/identity`, identityWith(revised));
  const document = { scope_state: "", constraint_compliance_log: [{ constraint, result: "violated" }], ...stated };
  const [next] = await operate("handoff", id, { document });
  const { handoff } = await admin.get(`/incarnations/${next}`);
  expect(handoff.constraint_compliance_log.map(({ result }) => result)).toEqual(results);
});
