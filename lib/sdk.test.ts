import { build } from "esbuild";
import { expect, test } from "vitest";

test("stemma/client bundles no library but those of its digests", async () => {
  const { metafile } = await build({ entryPoints: ["lib/sdk.ts"], bundle: true, write: false, metafile: true });
  const libraries = Object.keys(metafile.inputs).flatMap((file) => /node_modules\/([^/]+)/.exec(file)?.[1] ?? []);
  expect(new Set(libraries)).toEqual(new Set(["@noble", "canonicalize"]));
});
