import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { observationSchema } from "@/lib/contract/recording/observations";
import { HistoryReader } from "../history-reader";
import { weave } from "../weave";
import { git } from "./format";
import { Repository } from "./testing/repository";

let home;
let repository;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "stemma-git-"));
  repository = new Repository(home);
});
afterEach(() => rmSync(home, { recursive: true }));

async function read(folder = repository.folder) {
  expect(await git.recognises(folder)).toBe(true);
  const notes = new HistoryReader([]);
  const observations = [...weave("git", await git.read(folder, notes), notes)].map((one) =>
    observationSchema.parse(one),
  );
  const commits = observations.flatMap(({ type, session, refs }) => (type === "effect" ? [[session, ...refs]] : []));
  return { observations, commits, warnings: notes.warnings, skipped: Object.fromEntries(notes.skipped) };
}

function addCheckpoint(files) {
  repository.git("switch", "--orphan", "entire/checkpoints/v1");
  for (const [path, session] of Object.entries(files)) repository.write(path, JSON.stringify({ session_id: session }));
  repository.git("add", ".");
  repository.commit("Checkpoint\n\nEntire-Session: bookkeeping");
  repository.git("switch", "main");
}

test("links the commits of every branch to their sessions, and counts the rest", async () => {
  repository.commit("By hand");
  const first = repository.commit("Add a cart\n\nAgent-Session: a", { GIT_AUTHOR_DATE: "2026-03-01T10:00:00+01:00" });
  repository.commit("Tidy\n\nCo-authored-by: Claude <noreply@anthropic.com>");
  repository.git("switch", "--create", "till");
  const squash = repository.commit("Add a till\n\n    Agent-Session: a\n\n    Agent-Session: b\n\nThat is all.");
  repository.git("switch", "main");

  const { observations, commits, skipped, warnings } = await read();
  expect(warnings).toEqual([]);
  expect(commits).toEqual([
    ["a", first],
    ["a", squash],
    ["b", squash],
  ]);
  expect(observations.slice(0, 2)).toMatchObject([
    { type: "session", transcriptId: "a", name: "Add a cart", provisional: true },
    { action: "git.commit", target: `${first.slice(0, 7)} Add a cart`, at: "2026-03-01T09:00:00.000Z" },
  ]);
  expect(skipped).toEqual({ "agent commits that name no session": 1, "commits that name no agent": 1 });

  repository.git("clone", "--bare", ".", "../bare");
  expect((await read(join(home, "bare"))).commits).toEqual(commits);
});

test("follows Entire's checkpoints to their sessions", async () => {
  const sha = repository.commit("Add a cart\n\nEntire-Checkpoint: a1b2c3d4e5f6");
  repository.commit("Add a till\n\nEntire-Checkpoint: ffffffffffff");
  addCheckpoint({ "a1/b2c3d4e5f6/0/metadata.json": "a", "a1/b2c3d4e5f6/1/metadata.json": "b" });
  const { commits, skipped } = await read();
  expect(commits).toEqual([
    ["a", sha],
    ["b", sha],
  ]);
  expect(skipped).toEqual({ "agent commits that name no session": 1 });
});

test("follows checkpoints that have refs of their own", async () => {
  const id = "01KB7Q2M9XW4T6E8R0YZ3HNC5D";
  const sha = repository.commit(`Add a cart\n\nEntire-Checkpoint: ${id}`);
  addCheckpoint({ "metadata.json": undefined, "0/metadata.json": "a", "1/metadata.json": "b" });
  repository.git("update-ref", `refs/entire/checkpoints/5D/${id}`, "entire/checkpoints/v1");
  repository.git("branch", "-D", "entire/checkpoints/v1");
  expect((await read()).commits).toEqual([
    ["a", sha],
    ["b", sha],
  ]);
});

test("a session that only another tool's key names must be on record already", async () => {
  repository.commit("Add a cart\n\nTally-Session: a\nTally-Session: b");
  repository.commit("Add a till\n\nAgent-Session: b");
  const sessions = await git.read(repository.folder, new HistoryReader([]));
  expect(sessions.map(({ id, onlyIfKnown, cwd, steps }) => [id, onlyIfKnown, cwd, steps.length])).toEqual([
    ["a", true, repository.folder, 1],
    ["b", undefined, repository.folder, 2],
  ]);
});

test("an empty repository is no error, and a damaged one says why", async () => {
  expect(await read()).toMatchObject({ observations: [], warnings: [] });
  repository.write(".git/config", "[unfinished");
  expect((await read()).warnings).toMatchObject([
    { file: repository.folder, message: expect.stringContaining("config") },
  ]);
});

test("runs none of a repository's hooks or configured programs", async () => {
  repository.commit("Add a cart\n\nEntire-Checkpoint: a1b2c3d4e5f6");
  addCheckpoint({ "a1/b2c3d4e5f6/0/metadata.json": "a" });
  const headers = repository.git("cat-file", "commit", "HEAD").split("\n\n")[0];
  const signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n -----END PGP SIGNATURE-----";
  writeFileSync(join(home, "signed"), `${headers}\n${signature}\n\nSigned\n\nAgent-Session: b\n`);
  repository.git("branch", "signed", repository.git("hash-object", "-w", "-t", "commit", "../signed"));

  // As in a partial clone, the checkpoint's file is not here, and git would run a program to fetch it.
  const file = "entire/checkpoints/v1:a1/b2c3d4e5f6/0/metadata.json";
  const blob = repository.git("rev-parse", file);
  rmSync(join(repository.folder, ".git/objects", blob.slice(0, 2), blob.slice(2)));
  const ran = join(home, "ran");
  const script = `#!/bin/sh\ntouch '${ran}'\nexit 1\n`;
  const program = repository.write("program", script, 0o755);
  for (const hook of ["reference-transaction", "post-index-change", "post-checkout", "pre-auto-gc"])
    repository.write(`.git/hooks/${hook}`, script, 0o755);
  repository.write(".gitattributes", "* filter=x diff=x");
  const programs = `core.pager pager.rev-list core.fsmonitor core.alternateRefsCommand gpg.program diff.external
    diff.x.textconv filter.x.smudge filter.x.clean remote.origin.uploadpack`;
  for (const key of programs.split(/\s+/)) repository.git("config", key, program);
  repository.git("config", "log.showSignature", "true");
  repository.git("config", "protocol.file.allow", "always");
  repository.git("config", "remote.origin.url", home);
  repository.git("config", "remote.origin.promisor", "true");

  const { commits, warnings } = await read();
  expect(existsSync(ran)).toBe(false);
  expect(commits.map(([session]) => session)).toEqual(["b"]);
  expect(warnings).toMatchObject([
    { message: expect.stringContaining("a1b2c3d4e5f6 is too large, or not in this clone") },
  ]);

  // Ordinary commands do run them, so the test can fail.
  for (const args of [["log", "signed"], ["status"], ["cat-file", "blob", blob]]) {
    spawnSync("git", args, { cwd: repository.folder, env: repository.env });
    expect(existsSync(ran), args[0]).toBe(true);
    rmSync(ran);
  }
});
