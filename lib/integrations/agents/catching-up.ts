// Importing a transcript takes longer than a hook may, so another process does it. Each leaves a file while it runs.
import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sleep } from "@/lib/client/sleep";
import { dataDir } from "@/lib/environment";
import { messageOf } from "../hook-support";
import type { ProgramName } from "./program";

/** A main session's, with those of its subagents. */
export type Transcript = {
  program: ProgramName;
  id: string;
  path: string | undefined;
  /** An unfinished call from this time on may not have reached the gate, and would be recorded beside the gate's act. */
  askedUntil?: string;
};

export type CatchUp = {
  /** Imports what is new, and waits for that. */
  now(transcript: Transcript): Promise<void>;
  soon(transcript: Transcript): void;
  /** Waits for the imports that are under way. */
  settled(transcript: Transcript): Promise<void>;
};

/** A hook that waits must still answer before its program gives up on it. */
const LONGEST_WAIT_MS = 25_000;
export const LONGEST_IMPORT_MS = 300_000;

const folder = (): string => join(dataDir(), "catching-up");
const failureFile = (): string => join(folder(), "failure");
const runsOf = ({ id }: Transcript): string => join(folder(), `session-${encodeURIComponent(id)}`);

/** `command` runs Stemma. */
export function catchUpThrough([program = "", ...command]: string[]): CatchUp {
  const argsOf = ({ program: name, id, path, askedUntil }: Transcript): string[] => [
    ...command,
    ...["hook", "catch-up", ...(askedUntil ? ["--asked-until", askedUntil] : [])],
    ...["--", name, id, ...(path ? [path] : [])],
  ];
  return {
    async now(transcript) {
      const child = spawn(program, argsOf(transcript), {
        stdio: ["ignore", "ignore", "pipe"],
        timeout: LONGEST_WAIT_MS,
      });
      let complaint = "";
      child.stderr.on("data", (text: Buffer) => (complaint += text));
      const code = await new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
      if (code !== 0) throw new Error(complaint.replace(/^stemma: /, "").trim() || "The import took too long.");
    },
    soon(transcript) {
      mkdirSync(runsOf(transcript), { recursive: true, mode: 0o700 });
      // In a group of its own, since the program ends its hooks' processes as it leaves.
      const child = spawn(program, argsOf(transcript), { detached: true, stdio: "ignore", windowsHide: true });
      child.on("error", (error) => noteFailure(error)).unref();
      if (child.pid) noteRun(transcript, child.pid);
    },
    settled: (transcript) => waitFor(transcript, () => true),
  };
}

function noteRun(transcript: Transcript, pid: number): void {
  mkdirSync(runsOf(transcript), { recursive: true, mode: 0o700 });
  writeFileSync(join(runsOf(transcript), String(pid)), "");
}

function isRunning(runs: string, pid: number): boolean {
  const begun = statSync(join(runs, String(pid)), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  try {
    return Date.now() - begun < LONGEST_IMPORT_MS && process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function waitFor(transcript: Transcript, counts: (pid: number) => boolean): Promise<void> {
  const runs = runsOf(transcript);
  let pids = existsSync(runs) ? readdirSync(runs).map(Number).filter(counts) : [];
  for (const deadline = Date.now() + LONGEST_WAIT_MS; Date.now() < deadline; await sleep(20)) {
    pids = pids.filter((pid) => isRunning(runs, pid));
    if (pids.length === 0) return;
  }
}

/** For the importing process. It waits for an earlier one, after which it may find little left to do. */
export async function inTurn(transcript: Transcript, work: () => Promise<void>): Promise<void> {
  try {
    await waitFor(transcript, (pid) => pid < process.pid);
    await work();
    rmSync(failureFile(), { force: true });
  } catch (error) {
    noteFailure(error);
    throw error;
  } finally {
    rmSync(join(runsOf(transcript), String(process.pid)), { force: true });
    try {
      rmdirSync(runsOf(transcript));
    } catch {
      // Another is under way, or this one was waited for.
    }
  }
}

function noteFailure(error: unknown): void {
  mkdirSync(folder(), { recursive: true, mode: 0o700 });
  writeFileSync(failureFile(), messageOf(error));
}

/** Why the latest import failed, if it did. Nobody was there to hear it. */
export const lastFailure = (): string | undefined =>
  existsSync(failureFile()) ? readFileSync(failureFile(), "utf8") : undefined;
