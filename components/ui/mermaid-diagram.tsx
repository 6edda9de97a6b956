"use client";

import clsx from "clsx";
import { type ReactNode, useEffect, useId, useState } from "react";
import { CodeBlock } from "./code-block";
import { CopyButton } from "./copy-button";
import { Skeleton } from "./skeleton";

const CONFIG = { theme: "base", securityLevel: "strict", themeVariables: { fontSize: "13px" } } as const;

type Drawing = { svg: string; width: number } | "failed";

/** Build `source` with lib/exporters/mermaid-text, and give it an `accTitle`. */
export function MermaidDiagram({ source, className }: { source: string; className?: string }): ReactNode {
  const id = `diagram-${useId().replace(/\W/g, "")}`;
  const [drawing, setDrawing] = useState<Drawing>();

  useEffect(() => {
    let current = true;
    import("mermaid")
      .then(({ render }) => render(id, source, { config: CONFIG }))
      .catch(() => "failed" as const)
      .then((result) => current && setDrawing(result));
    return () => {
      current = false;
    };
  }, [id, source]);

  return (
    <figure className={clsx("flex min-w-0 flex-col gap-2", className)}>
      {drawing === undefined && <Skeleton className="h-40" />}
      {drawing === "failed" && (
        <>
          <p className="text-muted">The diagram could not be drawn. This is its text.</p>
          <CodeBlock code={source} label="the diagram's text" />
        </>
      )}
      {typeof drawing === "object" && (
        <div role="group" aria-label="Diagram" tabIndex={0} className="max-h-160 overflow-auto rounded-md">
          <div
            className="[&_svg]:mx-auto"
            // It shrinks to fit only while its text stays readable, and then scrolls.
            style={{ minWidth: drawing.width * 0.7 }}
            dangerouslySetInnerHTML={{ __html: drawing.svg }}
          />
        </div>
      )}
      <CopyButton text={"```mermaid\n" + source.trimEnd() + "\n```\n"} label="Copy as Mermaid" className="self-end" />
    </figure>
  );
}
