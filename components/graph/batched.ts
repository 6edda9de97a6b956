/** Ids are up to 200 characters, and this many still make a URL that any proxy takes. */
const BATCH = 30;

type Batch<Item> = { scope: string; ids: string[]; items: Promise<Item[]> };

/** Gives a look-up by id whose calls within one render share a request. Calls with different scopes never do. */
export function batched<Item extends { id: string }>(
  load: (ids: string[], scope: string) => Promise<{ items: Item[] }>,
): (id: string, scope?: string) => Promise<Item | undefined> {
  let gathering: Batch<Item> | null = null;
  return async (id, scope = "") => {
    if (gathering?.scope !== scope || gathering.ids.length >= BATCH) {
      const ids: string[] = [];
      const items = new Promise((resolve) => setTimeout(resolve)).then(async () => {
        if (gathering?.ids === ids) gathering = null;
        return (await load(ids, scope)).items;
      });
      gathering = { scope, ids, items };
    }
    gathering.ids.push(id);
    return (await gathering.items).find((item) => item.id === id);
  };
}
