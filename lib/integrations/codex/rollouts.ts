import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parentOf } from "@/lib/importers/codex/header";
import type { Transcript } from "../agents/catching-up";
import { headerOf } from "./program";

/** Rollouts are kept in `sessions/year/month/day`. */
function neighboursOf(path: string): string[] {
  const dated = /[/\\]\d{4}[/\\]\d\d[/\\]\d\d$/.test(dirname(path));
  const root = dated ? resolve(path, "../../../..") : dirname(path);
  const names = readdirSync(root, { recursive: dated, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl"));
  // A name begins with the time, so parents come before their children.
  return names.map((name) => join(root, name)).sort((a, b) => (basename(a) < basename(b) ? -1 : 1));
}

/** A thread's rollouts, with those that it was forked from and those of its subagents. */
export function rolloutsOf({ id, path }: Transcript): string[] {
  if (!path || !existsSync(path)) return [];
  const all = neighboursOf(path);
  const filesOf = (thread: string): string[] => all.filter((file) => basename(file).includes(thread));
  const own = filesOf(id);
  const found = new Set([path, ...own]);
  for (const file of found) {
    const header = headerOf(file);
    const parent = header && parentOf(header);
    if (parent) for (const above of filesOf(parent)) found.add(above);
  }
  const family = new Set([id]);
  for (const file of all.slice(Math.max(0, all.indexOf(own[0] ?? path)))) {
    const header = headerOf(file);
    if (!header?.spawnedBy || !family.has(header.spawnedBy)) continue;
    family.add(header.threadId);
    found.add(file);
  }
  return [...found];
}
