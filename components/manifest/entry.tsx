import type { Subject } from "@/lib/layout/subject";
import clsx from "clsx";
import { ChevronRight, Route } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useExplorer } from "../explorer/explorer-context";
import { Button } from "../ui/button";
import { StorySteps } from "./story";

type Props = {
  title: ReactNode;
  subject: Subject | "authority";
  incarnation: string;
  /** Hidden in the past, where nothing can be done. */
  actions?: ReactNode;
  children?: ReactNode;
};

/** One line of a manifest, which can say why it is there. */
export function Entry({ title, subject, incarnation, actions, children }: Props): ReactNode {
  const { view } = useExplorer();
  const [asked, setAsked] = useState(false);
  const question =
    subject === "authority" ? { about: subject } : { about: `${subject.kind}:${subject.ref}`, scope: subject.scope };

  const isTraced = view.trace === question.about && (view.scope ?? "*") === (question.scope ?? "*");
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isTraced) row.current?.scrollIntoView({ block: "nearest" });
  }, [isTraced]);
  return (
    <li
      ref={row}
      aria-current={isTraced || undefined}
      className={clsx("px-4 pt-3 pb-2 wrap-anywhere", isTraced && "shadow-[inset_3px_0_var(--accent)]")}
    >
      <div className="font-medium">{title}</div>
      <div className="mt-1 space-y-1 text-xs text-muted">{children}</div>
      <div className="mt-1 -ml-2.5 flex flex-wrap items-center">
        <Button variant="ghost" size="sm" aria-expanded={asked} onClick={() => setAsked(!asked)}>
          <ChevronRight aria-hidden className={clsx("-ml-1 transition-transform", asked && "rotate-90")} />
          Why is this here?
        </Button>
        {subject !== "authority" && <TraceButton subject={subject} keepSelection />}
        {view.asOf === null && <span className="ml-auto flex">{actions}</span>}
      </div>
      {asked && (
        <div className="mt-1 mb-2 rounded-lg border bg-sunken p-3">
          <StorySteps {...question} incarnation={incarnation} />
        </div>
      )}
    </li>
  );
}

export function TraceButton({ subject, keepSelection }: { subject: Subject; keepSelection?: boolean }): ReactNode {
  const { trace } = useExplorer();
  return (
    <Button variant="ghost" size="sm" onClick={() => trace(subject, keepSelection)}>
      <Route aria-hidden /> Trace
    </Button>
  );
}

export function Entries({ none, children }: { none: ReactNode; children: ReactNode[] }): ReactNode {
  return children.length > 0 ? (
    <ul className="divide-y">{children}</ul>
  ) : (
    <p className="px-4 py-6 text-muted">{none}</p>
  );
}

export function Tags({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap gap-1 empty:hidden">{children}</div>;
}
