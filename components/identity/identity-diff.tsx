import type { ReactNode } from "react";
import type { Identity } from "@/lib/contract/schema/policy";
import { TextDiff } from "../ui/text-diff";
import { asTyped } from "./line-endings";

type Wording = Pick<Identity, "text" | "constraints">;

const constraintLines = ({ constraints = [] }: Wording): string =>
  constraints.map(({ id, text }) => `[${id}] ${asTyped(text)}\n`).join("");

export function sameWording(a: Wording, b: Wording): boolean {
  const pairs = ({ constraints = [] }: Wording): string =>
    JSON.stringify(constraints.map(({ id, text }) => [id, text]));
  return a.text === b.text && pairs(a) === pairs(b);
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-col gap-1.5">
      <p className="text-xs font-medium text-faint">{title}</p>
      {children}
    </div>
  );
}

export function IdentityDiff({ before, after }: { before: Wording; after: Wording }): ReactNode {
  const [was, is] = [asTyped(before.text), asTyped(after.text)];
  const sameLines = was.replace(/\n$/, "") === is.replace(/\n$/, "");
  return (
    <div className="flex flex-col gap-4">
      <Part title="Instructions">
        {sameLines ? (
          <p className="text-muted">{before.text === after.text ? "Unchanged." : "Only the line endings differ."}</p>
        ) : (
          <TextDiff before={was} after={is} label="Changes to the instructions" />
        )}
      </Part>
      <Part title="Constraints">
        {constraintLines(before) === constraintLines(after) ? (
          <p className="text-muted">Unchanged.</p>
        ) : (
          <TextDiff
            before={constraintLines(before)}
            after={constraintLines(after)}
            label="Changes to the constraints"
          />
        )}
      </Part>
    </div>
  );
}
