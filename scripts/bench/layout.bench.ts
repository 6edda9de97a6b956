import dagre from "@dagrejs/dagre";
import { graphStratify, grid } from "d3-dag";
import ELK from "elkjs/lib/elk.bundled.js";
import { boxOf, CARD, routeOf } from "@/lib/layout/geometry";
import { layOut, type Step } from "@/lib/layout/lay-out";
import type { Arrival, Cell } from "@/lib/layout/placement";
import { sideBySide, timesFaster, type Result } from "./harness";
import { movesOf } from "./shapes";

/** What the log would tell the layout of a mixed lineage. */
function stepsOf(size: number): Step[] {
  const branches = new Map<string, string>();
  return [...movesOf("mixed", "root", size)].flatMap((move): Step[] => {
    if ("command" in move) return move.command.type === "retire" ? [{ ends: move.incarnationId }] : [];
    const parents = "parents" in move ? move.parents : "parent" in move ? [move.parent] : [];
    const goesOn = move.type === "handoff" || move.type === "reset";
    return ("children" in move ? move.children : [move.child]).map(({ id = "" }) => {
      const principal = (goesOn && branches.get(move.parent)) || id;
      branches.set(id, principal);
      return { arrives: { id, operation: move.type, parents, principal, checkpoint: null } };
    });
  });
}

const nodesOf = (steps: Step[]): Arrival[] => steps.flatMap((step) => ("arrives" in step ? step.arrives : []));

/** As much as the others do: a position for every node, and a route for every edge. */
function withStemma(steps: Step[]): unknown {
  const spot = ({ rank, lane }: Cell): { column: number; track: number } => ({ column: rank, track: lane });
  return Array.from(layOut(steps).placed.values(), (node) => ({
    box: boxOf(spot(node), "right"),
    routes: node.links.map((link) =>
      routeOf({ from: spot(link), to: spot(node), route: link.route, kind: node.operation }, "right"),
    ),
  }));
}

function withDagre(nodes: Arrival[]): void {
  const graph = new dagre.graphlib.Graph().setGraph({ rankdir: "LR" }).setDefaultEdgeLabel(() => ({}));
  for (const { id, parents } of nodes) {
    graph.setNode(id, { ...CARD });
    for (const parent of parents) graph.setEdge(parent, id);
  }
  dagre.layout(graph);
}

function withElk(nodes: Arrival[]): Promise<unknown> {
  return new ELK().layout({
    id: "lineage",
    layoutOptions: { "elk.algorithm": "layered" },
    children: nodes.map(({ id }) => ({ id, ...CARD })),
    edges: nodes.flatMap(({ id, parents }) =>
      parents.map((parent) => ({ id: `${parent} ${id}`, sources: [parent], targets: [id] })),
    ),
  });
}

function withD3Grid(nodes: Arrival[]): void {
  grid()(graphStratify()(nodes.map(({ id, parents }) => ({ id, parentIds: parents }))));
}

export default async function layoutBench(): Promise<Result[]> {
  const [small, large] = [stepsOf(1000), stepsOf(100_000)];
  const [smallNodes, largeNodes] = [nodesOf(small), nodesOf(large)];
  const few = { rounds: 3, warmUp: 1 };
  const near = await sideBySide(
    { stemma: () => withStemma(small), dagre: () => withDagre(smallNodes), elkjs: () => withElk(smallNodes) },
    few,
  );
  const far = await sideBySide({ stemma: () => withStemma(large), grid: () => withD3Grid(largeNodes) }, few);

  return [
    timesFaster(100, { what: "layout of 1,000 nodes", value: near.stemma, against: "dagre", baseline: near.dagre }),
    timesFaster(100, { what: "layout of 1,000 nodes", value: near.stemma, against: "elkjs", baseline: near.elkjs }),
    timesFaster(10, { what: "layout of 100,000 nodes", value: far.stemma, against: "d3-dag grid", baseline: far.grid }),
  ];
}
