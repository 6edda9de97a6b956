import { createInterface } from "node:readline/promises";
import { counted } from "@/lib/contract/words";
import { findFiles } from "@/lib/importers/node/files";
import { usualFolders } from "@/lib/importers/node/usual-folders";

/** The usual folders that the person agrees to import. It talks on standard error, which leaves `--json` clean. */
export async function offerUsualFolders(url: string, agreed: boolean): Promise<string[]> {
  const usual = usualFolders();
  const found = usual.filter(({ exists }) => exists);
  if (found.length === 0) {
    throw new Error(
      `There is no history in ${usual.map(({ path }) => path).join(" or ")}. Name a file or folder to import.`,
    );
  }

  console.error("Found:");
  for (const { title, path } of found) {
    const files = await findFiles([path], () => undefined);
    const megabytes = Math.ceil(files.reduce((sum, { size }) => sum + size, 0) / 1e6);
    console.error(`  ${title}: ${path} (${counted(files.length, "file")}, ${megabytes.toLocaleString("en-GB")} MB)`);
  }
  const paths = found.map(({ path }) => path);
  if (agreed) return paths;
  if (!process.stdin.isTTY) {
    console.error("Nothing was imported. Add --yes to import these, or name a file or folder.");
    return [];
  }

  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`Send short excerpts of these to ${url}? [Y/n] `).catch(() => "no");
  terminal.close();
  return /^(?:y|yes|)$/i.test(answer.trim()) ? paths : [];
}
