export const BRANCH_COLOURS = 8;

/** A CSS colour for the nth branch, readable as text in both themes. */
export function branchColour(index: number): string {
  return `var(--branch-${index % BRANCH_COLOURS})`;
}
