import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dataDir } from "./environment";

const addressFile = (): string => join(dataDir(), "address");

/** Where the server that uses this data folder is listening, if one has said. */
export function findLocalAddress(): string | undefined {
  return existsSync(addressFile()) ? readFileSync(addressFile(), "utf8").trim() || undefined : undefined;
}

/** Lets commands find a server that is not on the default port. */
export function publishLocalAddress(url: string): void {
  mkdirSync(dataDir(), { recursive: true, mode: 0o700 });
  writeFileSync(addressFile(), `${url}\n`);
}

export function withdrawLocalAddress(url: string): void {
  if (findLocalAddress() === url) rmSync(addressFile(), { force: true });
}
