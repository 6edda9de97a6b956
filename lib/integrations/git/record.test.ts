import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { apiClient } from "@/lib/api/testing/api-client";
import { filesOf, Script } from "@/lib/importers/claude-code/testing/script";
import { Codex } from "@/lib/importers/codex/testing/script";
import { Repository } from "@/lib/importers/git/testing/repository";
import { claimsIn } from "@/lib/importers/git/trailers";
import { importPaths } from "@/lib/importers/node/import-paths";
import { importFiles, lineageIn, rows } from "@/lib/importers/testing/import";
import { jsonl } from "@/lib/importers/testing/read";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { addTrailer } from "./add-trailer";
import { recordCommit, recordMerge } from "./record";

useScratchDatabase();
const api = apiClient();

let home;
let repository;
let warnings;
beforeEach(() => {
  home = realpathSync(mkdtempSync(join(tmpdir(), "stemma-record-")));
  repository = new Repository(home);
  repository.commit("Start");
  warnings = [];
});
afterEach(() => rmSync(home, { recursive: true }));

const contextOf = (env, folder = repository.folder) => ({
  folder,
  env: { GIT_EDITOR: ":", CLAUDE_CONFIG_DIR: home, CODEX_HOME: home, ...env },
  connect: () => api.transport,
  catchUp: undefined as never,
  warn: (message) => warnings.push(message),
});

/** Takes the steps that git and the hooks' scripts would. */
async function commit(env, message, { folder = repository.folder, recorded = true } = {}) {
  const file = join(home, "message");
  writeFileSync(file, message);
  await addTrailer(file, contextOf(env, folder));
  repository.git("-C", folder, "commit", "--quiet", "--allow-empty", "--file", file);
  if (recorded) await recordCommit(contextOf(env, folder));
  return repository.git("-C", folder, "rev-parse", "HEAD");
}

async function blame(sha) {
  const query = { transcript: claimsIn(repository.message(sha)).transcriptIds };
  const { authors } = await api.transport.call("GET /commits/{sha}", { params: { sha }, query });
  return authors.map(({ incarnation }) => `${incarnation.operation} ${incarnation.id}`);
}

function save(...scripts) {
  for (const { path, records, common } of scripts) {
    repository.write(`../projects/shop/${path}`, jsonl(records));
    if (common.agentId) repository.write(`../projects/shop/${path.replace(/jsonl$/, "meta.json")}`, "{}");
  }
}

function session(cwd = repository.folder, more = {}) {
  const main = new Script(randomUUID(), { cwd, ...more }).prompt("Fix the cart");
  const subagent = (folder = cwd) =>
    new Script(main.id, { cwd: folder, isSidechain: true, agentId: `a${randomUUID().slice(0, 8)}` }).prompt("A part");
  return { main, subagent, env: { CLAUDE_CODE_SESSION_ID: main.id } };
}

const idOf = ({ id, common }) => `${id}@${common.agentId}`;
const shell = (script, command) => script.call("Bash", { command });
const importRepository = () => importPaths([repository.folder], api.transport, {});

function worktree(name) {
  repository.git("worktree", "add", `../${name}`);
  return join(home, name);
}

test.each([true, false])("a quiet commit is Claude Code's subagent's alone (server up: %s)", async (recorded) => {
  const { main, subagent, env } = session();
  const [part, tester] = [shell(subagent(), "git commit -qm Round"), shell(subagent(), "npm test")];
  save(main, part, tester);
  const sha = await commit(env, "Round", { recorded });
  expect(repository.message()).toBe(`Round\n\nAgent-Session: ${main.id}\nAgent-Subagent: ${part.common.agentId}`);
  if (!recorded) await importRepository();
  expect(await blame(sha)).toEqual([`delegate ${idOf(part)}`]);

  save(part.result(), shell(main, "git commit -qm Round"));
  const next = await commit(env, "Round");
  await importFiles(api, filesOf(main, part, tester));
  await importRepository();
  expect([await blame(sha), await blame(next)]).toEqual([[`delegate ${idOf(part)}`], [`activate ${main.id}`]]);
  const commits = (await lineageIn(api, main.id)).effects.filter(({ action }) => action === "git.commit");
  expect(rows(commits, "receipt", "incarnationId")).toEqual([
    [sha, idOf(part)],
    [next, main.id],
  ]);
});

test("subagents that commit at once are told apart by their words or their worktrees, or else not at all", async () => {
  const { main, subagent, env } = session();
  const folder = worktree("search");
  const [tax, apart] = [shell(subagent(), "git commit -m Tax"), shell(subagent(folder), "git commit -m Round")];
  save(main, tax, apart, shell(subagent(), "git commit -m Round"), shell(subagent(), "git commit -am Round"));
  expect(await blame(await commit(env, "Tax"))).toEqual([`delegate ${idOf(tax)}`]);
  expect(await blame(await commit(env, "Round", { folder }))).toEqual([`delegate ${idOf(apart)}`]);
  expect(warnings).toEqual([]);
  expect(await blame(await commit(env, "Round"))).toEqual([`activate ${main.id}`]);
  expect(warnings).toEqual([expect.stringContaining("only the session is named")]);
});

test("a call that is written down after it has begun is waited for", async () => {
  const { main, subagent, env } = session();
  const part = subagent();
  save(main, part);
  const committed = commit(env, "Round");
  save(shell(part, "git commit -m Round"));
  expect(await blame(await committed)).toEqual([`delegate ${idOf(part)}`]);
});

test("where a trailer names only the session, the transcript that shows a subagent's commit decides", async () => {
  const { main, subagent, env } = session();
  const sha = await commit(env, "Round");
  const part = subagent().run("git commit -m Round", `[main ${sha.slice(0, 7)}] Round`);
  await importFiles(api, filesOf(main, part));
  expect(await blame(sha)).toEqual([`delegate ${idOf(part)}`]);
});

test("a subagent of a connected agent commits as that agent", async () => {
  const { main, subagent, env } = session();
  const child = { id: "till", name: "Till", transcriptId: main.id };
  await api.post("/operations", { type: "activate", child, sponsor: "shop", scopes: [] });
  save(main, shell(subagent(), "git commit -m Round"));
  expect(await blame(await commit(env, "Round"))).toEqual(["activate till"]);
});

test("Codex's subagents commit as delegates of the threads that began them, whichever is read first", async () => {
  const codex = new Codex(true);
  const root = codex.thread();
  const part = codex.thread({ parent_thread_id: root.id });
  const [deep, boxed] = [part, root].map(({ id }) => codex.thread({ parent_thread_id: id }));
  for (const { id, records } of [root, part, deep, boxed].map((thread) => thread.turn("Fix the cart")))
    repository.write(`../sessions/2027/01/04/rollout-${id}.jsonl`, jsonl(records));
  const as = ({ id }) => ({ CODEX_THREAD_ID: id, CODEX_SESSION_ID: root.id });
  const shas = [await commit(as(deep), "Deep"), await commit(as(boxed), "Boxed", { recorded: false })];

  for (const read of [importRepository, () => importFiles(api, codex.files)]) {
    await read();
    expect(await Promise.all(shas.map(blame))).toEqual([[`delegate ${deep.id}`], [`delegate ${boxed.id}`]]);
    expect(rows((await lineageIn(api, root.id)).incarnations, "id", "parents")).toEqual([
      [root.id, []],
      [part.id, [root.id]],
      [deep.id, [part.id]],
      [boxed.id, [root.id]],
    ]);
  }
});

test.each(["--ff-only", "--no-ff", "--squash"])("git merge %s lands a worktree's work", async (how) => {
  const folder = worktree("search");
  const [worker, merger] = [session(folder), session()];
  writeFileSync(join(folder, "search.ts"), "");
  repository.git("-C", folder, "add", ".");
  const sha = await commit(worker.env, "Search", { folder });

  const message = `Land search\n\nAgent-Session: ${merger.main.id}`;
  repository.git("merge", how, ...(how === "--no-ff" ? ["-m", message] : []), "search");
  await recordMerge(how === "--squash", contextOf({ ...merger.env, GIT_REFLOG_ACTION: "merge search" }));
  if (how === "--squash") {
    const squash = await commit(merger.env, readFileSync(join(repository.folder, ".git/SQUASH_MSG"), "utf8"));
    expect((await blame(squash)).sort()).toEqual([worker, merger].map(({ main }) => `activate ${main.id}`).sort());
  }
  await importRepository();
  await importFiles(api, filesOf(merger.main.reply()));

  expect(await blame(sha)).toEqual([`activate ${worker.main.id}`]);
  const work = ({ main }) => api.get(`/incarnations/${main.id}/work`);
  expect((await work(worker)).landed).toMatchObject([{ incarnationId: merger.main.id, work: { name: "search" } }]);
  expect((await work(merger)).landed).toEqual([]);
  const { fleetId } = await api.get(`/lineages/${worker.main.id}`);
  expect((await api.get(`/fleets/${fleetId}/work?on=search`)).items).toMatchObject([{ action: "git.merge" }]);
});

test("a merge that is finished by a commit is recorded, and a pull that only moves on is not", async () => {
  const { main, env } = session();
  const folder = worktree("search");
  repository.git("-C", folder, "commit", "--allow-empty", "-m", "By hand");
  repository.git("merge", "--no-ff", "--no-commit", "search");
  await commit(env, "Land search");
  repository.git("-C", folder, "pull", "--ff-only", ".", "main");
  await recordMerge(false, contextOf({ ...env, GIT_REFLOG_ACTION: "pull --ff-only . main" }, folder));
  expect(rows((await lineageIn(api, main.id)).effects, "action").flat()).toEqual(["git.commit", "git.merge"]);
});

test("a subagent's work has landed once its session's transcript shows the merge", async () => {
  const { main, subagent } = session("/srv/till");
  const [part, other] = [subagent("/srv/till/.claude/worktrees/agent-a1").run("touch a"), subagent().run("touch b")];
  for (const { agentId } of [part.common, other.common])
    main.call("Agent", { prompt: "A part" }).result("Done.", { details: { status: "completed", agentId } });
  await importFiles(api, filesOf(main.run("git merge worktree-agent-a1", "Fast-forward"), part, other));
  const landed = async (script) => (await api.get(`/incarnations/${idOf(script)}/work`)).landed;
  expect([await landed(part), await landed(other)]).toMatchObject([[{ incarnationId: main.id }], []]);
});
