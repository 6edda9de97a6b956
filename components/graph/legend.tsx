import { CircleHelp, Handshake, Info, MailX } from "lucide-react";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { EDGE_KINDS, isOperation, styleOf } from "@/lib/layout/edge-style";
import { Button } from "../ui/button";
import { Kbd } from "../ui/kbd";
import { OperationIcon } from "../ui/operation-icon";
import { Stroke } from "./edge-line";

const SAMPLE = [
  { x: 1, y: 8 },
  { x: 40, y: 8 },
];

const MARKS = [
  [Handshake, "Promises that its branch owes"],
  [CircleHelp, "Acts that are not confirmed"],
  [MailX, "Never received its preamble"],
] as const;

const KEYS = [
  ["Arrows", "Follow an edge, or change lane"],
  ["Home", "The first incarnation"],
  ["End", "The latest incarnation"],
  ["Shift", "With a click or Enter, select several"],
  ["Ctrl", "With the wheel, zoom"],
];

export function Legend(): ReactNode {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button variant="ghost" size="icon" aria-label="Legend" title="Legend">
          <Info aria-hidden />
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="Legend"
          side="top"
          align="end"
          sideOffset={8}
          collisionPadding={8}
          className="z-50 max-h-(--radix-popover-content-available-height) w-80 overflow-y-auto animate-appear divide-y rounded-lg border bg-raised px-3 text-xs shadow-float *:space-y-1.5 *:py-3 [&_li]:flex [&_li]:items-center [&_li]:gap-2"
        >
          <ul>
            {EDGE_KINDS.map((kind) => (
              <li key={kind}>
                <svg aria-hidden width={42} height={16} className="shrink-0 overflow-visible">
                  <Stroke
                    kind={kind}
                    points={SAMPLE}
                    direction="right"
                    colour={kind === "ghost" ? "var(--warn)" : "var(--muted)"}
                  />
                </svg>
                <span className="w-4 text-muted">
                  {isOperation(kind) && <OperationIcon operation={kind} size={14} />}
                </span>
                {styleOf({ kind }).meaning}
              </li>
            ))}
            <li className="text-muted">A branch keeps its colour. A live incarnation has a solid icon.</li>
          </ul>
          <ul>
            {MARKS.map(([Icon, meaning]) => (
              <li key={meaning}>
                <Icon aria-hidden className="size-3.5 text-muted" /> {meaning}
              </li>
            ))}
          </ul>
          <ul>
            {KEYS.map(([key, meaning]) => (
              <li key={key}>
                <span className="w-14">
                  <Kbd>{key}</Kbd>
                </span>
                {meaning}
              </li>
            ))}
          </ul>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
