import {
  createParser,
  parseAsArrayOf,
  parseAsString,
  parseAsStringLiteral,
  type inferParserType,
  type SingleParserBuilder,
} from "nuqs/server";
import { formatCamera, parseCamera } from "@/lib/layout/camera";
import { DIRECTIONS } from "@/lib/layout/geometry";
import { FOCUS_PATTERN, TRACE_PATTERN } from "@/lib/layout/subject";
import { RANGES_PATTERN } from "@/lib/layout/window";

export const TABS = ["graph", "table", "commitments", "effects", "log", "policy", "identity"] as const;
export const TAB_NAMES: Record<(typeof TABS)[number], string> = {
  graph: "Graph",
  table: "Table",
  commitments: "Promises",
  effects: "Acts",
  log: "Log",
  policy: "Policy",
  identity: "Identity",
};
export const PARTS = ["owes", "prefers", "may", "did", "handoff", "about"] as const;

const textThat = (fits: (text: string) => boolean): SingleParserBuilder<string> =>
  createParser({ parse: (text) => (fits(text) ? text : null), serialize: String });

/** All that the explorer shows is decided by these query parameters, so a link restores it. A malformed one is ignored. */
export const VIEW = {
  tab: parseAsStringLiteral(TABS).withDefault("graph"),
  node: parseAsString,
  /** The others of a selection of several. */
  with: parseAsArrayOf(parseAsString).withDefault([]),
  /** The incarnation whose edges from its parents are selected. */
  edge: parseAsString,
  /** Without it, the manifest opens on a part that has something. */
  part: parseAsStringLiteral(PARTS),
  trace: textThat((text) => TRACE_PATTERN.test(text)),
  scope: parseAsString,
  focus: textThat((text) => FOCUS_PATTERN.test(text)),
  open: textThat((text) => text === "all" || RANGES_PATTERN.test(text)),
  fans: parseAsArrayOf(parseAsString).withDefault([]),
  asOf: createParser({ parse: (text) => (/^[1-9]\d{0,8}$/.test(text) ? Number(text) : null), serialize: String }),
  direction: parseAsStringLiteral(DIRECTIONS),
  /** These two are for the tabs that are lists. */
  status: parseAsString,
  order: parseAsStringLiteral(["asc", "desc"]).withDefault("desc"),
  at: createParser({ parse: parseCamera, serialize: formatCamera, eq: (a, b) => formatCamera(a) === formatCamera(b) }),
};

export type View = inferParserType<typeof VIEW>;
export type ViewChange = { [Name in keyof View]?: View[Name] | null };

/** A comparison lights the paths from the common ancestor, unless a focus says otherwise. */
export function focusOf({ focus, node, with: others }: Pick<View, "focus" | "node" | "with">): string | null {
  return focus ?? (node && others.length === 1 ? `between:${node},${others[0]}` : null);
}
