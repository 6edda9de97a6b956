import { type Checkpoint, outerNamespace } from "./checkpoint";

/** The graph itself, one run of a subgraph, or one `Send` of several. It may be known only from the task that ran it. */
export type Graph = { checkpoints: Checkpoint[]; startedFrom?: Checkpoint; name?: string };

/** By namespace. A connected graph has put its `Send`s on record already, as forks. */
export function graphsOf(all: Checkpoint[], isConnected: boolean): Map<string, Graph> {
  const byId = new Map(all.map((checkpoint) => [checkpoint.id, checkpoint]));
  const graphs = new Map<string, Graph>();
  const graphAt = (namespace: string): Graph => {
    const graph = graphs.get(namespace) ?? { checkpoints: [] };
    graphs.set(namespace, graph);
    return graph;
  };
  for (const checkpoint of all) {
    const graph = graphAt(checkpoint.namespace);
    graph.checkpoints.push(checkpoint);
    graph.startedFrom ??= byId.get(checkpoint.startedFrom ?? "");
    for (const inner of checkpoint.subgraphs) graphAt(inner).startedFrom ??= checkpoint;
  }
  const parents = new Set(all.map(({ parent }) => parent));
  const runs = new Map<Checkpoint | undefined, string[]>();
  for (const [namespace, { startedFrom }] of graphs)
    if (namespace && !runs.get(startedFrom)?.push(namespace)) runs.set(startedFrom, [namespace]);
  for (const checkpoint of all) {
    const subgraphs = runs.get(checkpoint)?.sort() ?? [];
    // Until a step has run, a checkpointer does not show which of its nodes are subgraphs.
    const sent = parents.has(checkpoint.id) && !isConnected ? sentBy(checkpoint, subgraphs) : [];
    for (const namespace of sent) graphAt(namespace).startedFrom = checkpoint;
    for (const [namespace, name] of numbered([...subgraphs, ...sent])) graphAt(namespace).name = name;
  }
  for (const namespace of graphs.keys()) graphAt(outerNamespace(namespace));
  return graphs;
}

export const nodeOf = (namespace: string): string =>
  namespace.slice(namespace.lastIndexOf("|") + 1).replace(/:[^]*/, "");

/** A `Send` to a plain node has no namespace, so it is given one. An agent's parallel tool calls are only its acts. */
function sentBy({ id, namespace, sends, open }: Checkpoint, subgraphs: string[]): string[] {
  if (open.length > 0) return [];
  const known = new Set(subgraphs.map(nodeOf));
  const outer = namespace && `${namespace}|`;
  return sends.flatMap((node, index) =>
    known.has(node) ? [] : `${outer}${node.replace(/[|:]/g, " ")}:${id}:${index}`,
  );
}

/** Names for the runs of one step. Those of one node are told apart by a number. */
function numbered(namespaces: string[]): [namespace: string, name: string][] {
  const byNode = new Map<string, string[]>();
  for (const namespace of namespaces)
    if (!byNode.get(nodeOf(namespace))?.push(namespace)) byNode.set(nodeOf(namespace), [namespace]);
  return [...byNode].flatMap(([node, runs]) =>
    runs.map((namespace, index): [string, string] => [namespace, runs.length > 1 ? `${node} ${index + 1}` : node]),
  );
}
