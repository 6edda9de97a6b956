import type { Input } from "@/lib/client/routes";
import type { Camera } from "@/lib/layout/camera";
import type { Direction } from "@/lib/layout/geometry";
import type { Graph } from "@/lib/layout/graph";
import { arrange, type Scene, itemShowing } from "@/lib/layout/scene";
import { covers, formatRanges, mergeRanges, parseRanges, REACH, type Range } from "@/lib/layout/window";
import { api } from "../api";

/** The parts of the view that decide what the graph holds. */
export type SceneQuery = {
  node: string | null;
  /** The unfolded runs, or "all", which unfolds the fans too. */
  open: string | null;
  fans: string[];
  asOf: number | null;
  trace: string | null;
  scope: string | null;
  focus: string | null;
};

/** Where to look in a scene that was arranged afresh: through the camera, and then so that an item is in sight. */
export type Move = { camera?: Camera | null; reveal?: string };

/** The incarnations that have come since the person last saw the newest. */
export type Arrivals = { count: number; newest: string };

export type SceneState = {
  graph: Graph;
  scene: Scene;
  move: Move;
  loading: boolean;
  problem: unknown;
  arrivals?: Arrivals;
};

/** A load that may move things. Any other leaves all that is on screen where it is. */
type Upheaval = { around: "camera" | "node" | "latest" | number };

/** Holds the window of a lineage that is on screen, and loads the next as the view, the camera or the log moves. */
export class SceneLoader {
  state: SceneState;
  camera: Camera | null;
  /** The way that the graph was last drawn. */
  direction: Direction | null = null;
  private readonly listeners = new Set<() => void>();
  private asked: { rank: number; reach: number };
  private wanted: { upheaval?: Upheaval } | null = null;
  private busy = false;
  private pinned: Range[];

  constructor(
    private readonly lineageId: string,
    private query: SceneQuery,
    graph: Graph,
    camera: Camera | null,
  ) {
    this.camera = camera;
    this.asked = { rank: camera?.rank ?? graph.centre.rank, reach: REACH.usual };
    this.pinned = query.node ? [{ from: graph.centre.rank, to: graph.centre.rank }] : [];
    this.state = { graph, scene: this.arrange(graph), move: {}, loading: false, problem: null };
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  setQuery(query: SceneQuery): void {
    const before = this.query;
    const changed = (...names: (keyof SceneQuery)[]): boolean =>
      names.some((name) => String(query[name]) !== String(before[name]));
    this.query = query;
    if (changed("asOf")) this.load({ around: query.asOf === null && query.node ? "node" : "latest" });
    else if (changed("open", "fans")) this.load({ around: "camera" });
    // Without a node, the server centres on where the trace leads.
    else if (query.trace && !query.node && changed("trace", "scope")) this.load({ around: "latest" });
    else if (changed("trace", "scope", "focus")) this.load();
    if (query.node && (changed("node") || (query.trace && changed("trace")))) this.reveal(query.node);
  }

  /** For a node that was chosen on the screen, and so needs no bringing into sight. */
  noteChosen(node: string): void {
    this.query = { ...this.query, node };
  }

  noteArrivalsSeen(): void {
    this.publish({ arrivals: undefined });
  }

  showArrivals(): void {
    const { arrivals, scene } = this.state;
    if (arrivals && itemShowing(scene, arrivals.newest)) this.publish({ move: { reveal: arrivals.newest } });
    else this.load({ around: this.state.graph.centre.rank });
    this.noteArrivalsSeen();
  }

  refresh(): void {
    this.load();
  }

  jumpTo(around: number): void {
    this.load({ around });
  }

  /** Follows the camera. `columns` is how many fit on the screen. */
  look(camera: Camera, direction: Direction, columns: number): void {
    this.camera = camera;
    this.direction = direction;
    const { scene, graph } = this.state;
    const { rank } = camera;
    const index = scene.columns.findIndex((column) => covers(column, rank));
    const margin = columns / 2 + 6;
    const nearStart = index < margin && (scene.columns[0]?.from ?? 0) > 0;
    const nearEnd = index > scene.columns.length - 1 - margin && (scene.columns.at(-1)?.to ?? 0) < graph.ranks - 1;
    const reach = Math.min(Math.max(REACH.usual, Math.ceil(columns / 8) * 8 + 8), REACH.most);
    if (!(nearStart || nearEnd) || (rank === this.asked.rank && reach <= this.asked.reach) || this.busy) return;
    this.asked = { rank, reach };
    this.load();
  }

  reveal(node: string): void {
    if (this.state.scene.items.some((item) => item.key === node)) this.publish({ move: { reveal: node } });
    else this.load({ around: "node" });
  }

  /** One request at a time. Whatever is asked for meanwhile is met by one more. */
  private load(upheaval?: Upheaval): void {
    this.wanted = { upheaval: upheaval ?? this.wanted?.upheaval };
    if (!this.busy) void this.work();
  }

  private async work(): Promise<void> {
    this.busy = true;
    while (this.wanted) {
      const { upheaval } = this.wanted;
      this.wanted = null;
      if (upheaval) this.publish({ loading: true });
      try {
        const input = { params: { id: this.lineageId }, query: this.windowFor(upheaval) };
        const graph = await api.call("GET /lineages/{id}/graph", input);
        const arrivals = this.arrivalsWith(graph, upheaval);
        this.publish({ graph, loading: false, problem: null, arrivals, ...this.settle(graph, upheaval) });
      } catch (problem) {
        this.publish({ loading: false, problem });
      }
    }
    this.busy = false;
  }

  /** A window that was asked for by its rank has the newest incarnation as its centre. */
  private arrivalsWith({ incarnations, centre }: Graph, upheaval?: Upheaval): Arrivals | undefined {
    const { graph, arrivals } = this.state;
    if (upheaval || this.query.asOf !== null) return undefined;
    const more = incarnations - graph.incarnations;
    return more > 0 ? { count: more + (arrivals?.count ?? 0), newest: centre.id } : arrivals;
  }

  private windowFor(upheaval?: Upheaval): Input<"GET /lineages/{id}/graph">["query"] {
    const { node, open, asOf, trace, scope, focus } = this.query;
    const around = upheaval?.around ?? "camera";
    const onScreen = upheaval ? [] : this.state.scene.columns.filter(({ from, to }) => from === to);
    return {
      node: around === "node" ? node : null,
      rank: around === "camera" ? (this.camera?.rank ?? this.asked.rank) : typeof around === "number" ? around : null,
      reach: this.asked.reach,
      open:
        open === "all" ? open : formatRanges(mergeRanges([...parseRanges(open ?? ""), ...this.pinned, ...onScreen])),
      asOf,
      trace,
      scope,
      focus,
    };
  }

  private settle(graph: Graph, upheaval?: Upheaval): Pick<SceneState, "scene" | "move"> {
    const { scene, move } = this.state;
    if (!upheaval) return { scene: this.arrange(graph, scene), move };

    const { around } = upheaval;
    if (around === "node") this.pinned = [{ from: graph.centre.rank, to: graph.centre.rank }];
    if (around !== "camera") this.asked.rank = typeof around === "number" ? around : graph.centre.rank;
    // Lanes keep their tracks while the slider moves, so that the past looks like the start of the present.
    const lanes = around === "latest" ? { ...scene, columns: [], items: [] } : undefined;
    const next = this.arrange(graph, lanes);
    const there = typeof around === "number" ? graph.nodes.find((node) => node.rank >= around)?.id : graph.centre.id;
    return { scene: next, move: { camera: this.camera, reveal: around === "camera" ? undefined : there } };
  }

  private arrange(graph: Graph, previous?: Scene): Scene {
    const { node, open, fans } = this.query;
    return arrange(graph, { previous, openFans: open === "all" ? "all" : fans, pinned: node ? [node] : [] });
  }

  private publish(change: Partial<SceneState>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }
}
