import type { Commitment, Effect, Incarnation } from "../contract/schema/manifest";

/** Each is read several times over, a page at a time, so that no lineage has to fit in memory. */
export type ProvSource = {
  lineageId: string;
  incarnations(): AsyncIterable<Incarnation[]>;
  commitments(): AsyncIterable<Commitment[]>;
  effects(): AsyncIterable<Effect[]>;
};

type Entry = [id: string, attributes: Record<string, unknown>];
type Section = {
  incarnations?: (row: Incarnation) => Entry[];
  commitments?: (row: Commitment) => Entry[];
  effects?: (row: Effect) => Entry[];
};

/** A qualified name's local part may hold few characters as they are, and cannot end in a dot. */
function named(kind: string, id: string | number): string {
  const hex = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return `lineage:${kind}/${encodeURIComponent(id).replace(/[!'()*~]|\.$/g, hex)}`;
}

const incarnation = (id: string): string => named("incarnation", id);
const operation = (row: Incarnation): string => named("operation", row.seq);
const branch = (id: string): string => named("branch", id);
const ofType = (name: string): Record<string, unknown> => ({
  "prov:type": { $: `stemma:${name}`, type: "prov:QUALIFIED_NAME" },
});

/** PROV has no null: what is not known is left out. */
function ours(attributes: Record<string, unknown>): Record<string, unknown> {
  const known = Object.entries(attributes).filter(([, value]) => value !== null);
  return Object.fromEntries(known.map(([name, value]) => [`stemma:${name}`, value]));
}

/** The children of one operation are neighbours in the log, so remembering the last is enough to give each entry once. */
function oncePerOperation(entries: (row: Incarnation) => Entry[]): (row: Incarnation) => Entry[] {
  let seq = 0;
  const given = new Set<string>();
  return (row) => {
    if (row.seq !== seq) given.clear();
    seq = row.seq;
    return entries(row).filter(([id]) => !given.has(id) && given.add(id));
  };
}

const sections = (): Record<string, Section> => ({
  entity: {
    incarnations: ({ id, name, status, transcriptId, contentDigest, configDigest }) => [
      [
        incarnation(id),
        {
          ...ofType("Incarnation"),
          "prov:label": name,
          ...ours({ id, status, transcriptId, contentDigest, configDigest }),
        },
      ],
    ],
    commitments: ({ id, terms, creditor, subject, status, holding, dueAt }) => [
      [
        named("commitment", id),
        { ...ofType("Commitment"), "prov:label": terms, ...ours({ id, creditor, subject, status, holding, dueAt }) },
      ],
    ],
  },
  activity: {
    incarnations: oncePerOperation((row) => [
      [operation(row), { ...ofType(row.operation), "prov:startTime": row.createdAt }],
    ]),
    effects: ({ key, action, target, status, ungated, occurredAt }) => [
      [
        named("effect", key),
        {
          ...ofType("Effect"),
          "prov:label": action,
          "prov:startTime": occurredAt,
          ...ours({ key, target, status, ungated }),
        },
      ],
    ],
  },
  agent: {
    incarnations: ({ id, principal, name, role }) =>
      id === principal ? [[branch(id), { ...ofType("Branch"), "prov:label": name, ...ours({ role }) }]] : [],
  },
  wasGeneratedBy: {
    incarnations: (row) => [
      [
        named("generation", row.id),
        { "prov:entity": incarnation(row.id), "prov:activity": operation(row), "prov:time": row.createdAt },
      ],
    ],
  },
  used: {
    incarnations: oncePerOperation((row) =>
      [...row.parents, ...(row.checkpoint ? [row.checkpoint] : [])].map((id) => [
        named("use", `${row.seq} ${id}`),
        { "prov:activity": operation(row), "prov:entity": incarnation(id) },
      ]),
    ),
    effects: ({ key, incarnationId }) => [
      [named("act", key), { "prov:activity": named("effect", key), "prov:entity": incarnation(incarnationId) }],
    ],
  },
  wasDerivedFrom: {
    incarnations: (row) =>
      row.parents.map((parent) => [
        named("derivation", `${row.id} ${parent}`),
        {
          "prov:generatedEntity": incarnation(row.id),
          "prov:usedEntity": incarnation(parent),
          "prov:activity": operation(row),
          ...ours({ inferred: row.inferred || null }),
        },
      ]),
  },
  wasAttributedTo: {
    incarnations: ({ id, principal }) => [
      [named("membership", id), { "prov:entity": incarnation(id), "prov:agent": branch(principal) }],
    ],
    commitments: ({ id, madeBy }) => [
      [named("promise", id), { "prov:entity": named("commitment", id), "prov:agent": branch(madeBy) }],
    ],
  },
  wasInvalidatedBy: {
    incarnations: ({ id, endedAt }) =>
      endedAt ? [[named("end", id), { "prov:entity": incarnation(id), "prov:time": endedAt }]] : [],
  },
});

async function* entriesOf(source: ProvSource, { incarnations, commitments, effects }: Section): AsyncIterable<Entry[]> {
  if (incarnations) for await (const page of source.incarnations()) yield page.flatMap(incarnations);
  if (commitments) for await (const page of source.commitments()) yield page.flatMap(commitments);
  if (effects) for await (const page of source.effects()) yield page.flatMap(effects);
}

/** A W3C PROV-JSON document, in pieces. Incarnations and commitments are entities, operations and effects activities, and branches agents. */
export async function* provJson(source: ProvSource): AsyncIterable<string> {
  const prefix = { stemma: "urn:stemma:term:", lineage: `urn:stemma:lineage:${encodeURIComponent(source.lineageId)}/` };
  yield `{\n"prefix": ${JSON.stringify(prefix)}`;
  for (const [name, section] of Object.entries(sections())) {
    let opened = false;
    for await (const entries of entriesOf(source, section)) {
      if (entries.length === 0) continue;
      const lines = entries.map(([id, attributes]) => `  ${JSON.stringify(id)}: ${JSON.stringify(attributes)}`);
      yield `,\n${opened ? "" : `"${name}": {\n`}${lines.join(",\n")}`;
      opened = true;
    }
    if (opened) yield "\n}";
  }
  yield "\n}\n";
}
