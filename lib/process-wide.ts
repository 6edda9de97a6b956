/**
 * One value for the whole process. The server and the pages are bundled apart, so a module's own variable would
 * exist once in each bundle.
 */
export function processWide<Value>(name: string, create: () => Value): Value {
  const values = globalThis as Record<symbol, unknown>;
  return (values[Symbol.for(`stemma.${name}`)] ??= create()) as Value;
}
