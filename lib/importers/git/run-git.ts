import { spawn } from "node:child_process";
import { devNull } from "node:os";

/**
 * A repository's configuration can name programs for git to run. Callers use only plumbing, which runs no pager, filter
 * or signature check; these close the remaining ways: hooks, the file monitor, and a partial clone's fetch.
 */
const AS_DATA = {
  args: ["--no-pager", "--no-replace-objects", "-c", `core.hooksPath=${devNull}`, "-c", "core.fsmonitor=false"],
  env: { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none", GIT_TERMINAL_PROMPT: "0" },
};

/** Set by git for its hooks. They would override the folder that was asked for. */
const POINTS_ELSEWHERE = /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|NAMESPACE|PREFIX)$/;

export class GitError extends Error {
  override readonly name = "GitError";
}

/** The output of a plumbing command, as it comes. */
export async function* readGit(folder: string, args: string[], input = ""): AsyncGenerator<Buffer> {
  const env = { ...process.env, ...AS_DATA.env };
  for (const name of Object.keys(env)) if (POINTS_ELSEWHERE.test(name)) Reflect.deleteProperty(env, name);
  const git = spawn("git", [...AS_DATA.args, "-C", folder, ...args], { env });
  let complaint = "";
  git.stderr.on("data", (chunk: Buffer) => (complaint = (complaint + chunk).slice(-2000)));
  const ended = new Promise<string | null>((resolve) => {
    git.on("error", () => resolve("git is not installed, or is not on the PATH"));
    git.on("close", (code) => resolve(code === 0 ? null : causeIn(complaint)));
  });
  // If git leaves without reading its input, its exit code says why.
  git.stdin.on("error", () => undefined).end(input);
  try {
    yield* git.stdout;
    const failure = await ended;
    if (failure) throw new GitError(failure);
  } finally {
    git.kill();
  }
}

export async function readGitWhole(folder: string, args: string[], input?: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of readGit(folder, args, input)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

function causeIn(complaint: string): string {
  return /^fatal: (.+)/m.exec(complaint)?.[1] ?? (complaint.trim() || "git gave no reason");
}
