/** Takes a value as one version stored it to the shape of the next. */
export type Upgrade = (earlier: Record<string, unknown>) => Record<string, unknown>;

export type StoredJson<Value> = { read(text: string): Value; write(value: Value): string };

/**
 * One kind of JSON in the store. Its version is one more than the number of its upgrades, and is kept in the member
 * `v`, which version 1 leaves out. To change a shape, add an upgrade at the end.
 */
export function storedJson<Value extends object>(...upgrades: Upgrade[]): StoredJson<Value> {
  const version = upgrades.length + 1;
  const current = `{"v":${version},`;
  return {
    read(text) {
      // The version is put on and taken off as text, which spares a copy of nearly every row. No row is empty.
      if (text.startsWith(current)) return JSON.parse(`{${text.slice(current.length)}`) as Value;
      const { v = 1, ...value } = JSON.parse(text) as { v?: number };
      if (v > version) throw new Error("This store was written by a newer Stemma. Upgrade Stemma.");
      return upgrades.slice(v - 1).reduce((earlier, upgrade) => upgrade(earlier), value) as Value;
    },
    write: (value) => (version === 1 ? JSON.stringify(value) : current + JSON.stringify(value).slice(1)),
  };
}
