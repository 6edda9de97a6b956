import type { ReactNode } from "react";

/** The options of a `Select` that shows names and gives an id. */
export function NamedOptions({ of }: { of: readonly { id: string; name: string }[] }): ReactNode {
  return of.map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));
}
