import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Repository } from "../lib/importers/git/testing/repository";
import { expect, type Server, test } from "./support";

const trailersIn = (message: string) => [...message.matchAll(/^Agent-Session: (.*)$/gm)].map(([, id]) => id);

/** A connected repository. Its `env` reaches the server, and names no agent. */
async function connected(home: string, server: Server) {
  const repository = new Repository(home);
  Object.assign(repository.env, server.env);
  const stemma = (...args: string[]) => server.stemma(args, { cwd: repository.folder, env: { HOME: home } });
  repository.commit("Start");
  expect(await stemma("connect", "git")).toMatchObject({ code: 0, stderr: "" });
  return { repository, stemma };
}

/** Runs a hook from the settings as Claude Code does. */
function fireHook({ folder, env }: Repository, input: Record<string, string>, more = {}) {
  const { hooks } = JSON.parse(readFileSync(join(folder, ".claude/settings.local.json"), "utf8"));
  const { status, stdout } = spawnSync("sh", ["-c", hooks[input.hook_event_name][0].hooks[0].command], {
    env: { ...env, CLAUDE_PROJECT_DIR: folder, ...more },
    input: JSON.stringify({ cwd: folder, ...input }),
    encoding: "utf8",
  });
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

test("three agents commit to one repository, and each commit is traced after two are renamed", async ({
  page,
  api,
  server,
  scratchDir,
}) => {
  test.slow();
  const { repository, stemma } = await connected(scratchDir, server);
  const command = (id: string, body: object) => api.post(`/incarnations/${id}/commands`, body);
  const [cart, till, claude] = ["cart", "till", "claude"].map((name) => ({
    name,
    id: randomUUID(),
    transcript: randomUUID(),
  }));
  for (const { id, name, transcript } of [cart, till]) {
    const child = { id, name, transcriptId: transcript };
    await api.post("/operations", { type: "activate", child, sponsor: "Shop desk", scopes: [] });
  }
  await command(cart.id, { type: "commitment.create", id: "totals", creditor: "Shop desk", terms: "Fix the totals" });
  await command(cart.id, { type: "preference.assert", proposition: "rounding", value: "half even", reason: "Tax" });
  const { token: credential } = await command(till.id, { type: "credential.issue" });
  await stemma("connect", "claude-code");
  fireHook(repository, { hook_event_name: "SessionStart", source: "startup", session_id: claude.transcript });

  const agents = [
    { ...cart, env: { STEMMA_TRANSCRIPT_ID: cart.transcript } },
    { ...till, env: { STEMMA_TOKEN: credential } },
    { ...claude, id: claude.transcript, env: { CLAUDE_CODE_SESSION_ID: claude.transcript } },
  ];
  const round = (message: string) => agents.map((agent) => ({ ...agent, sha: repository.commit(message, agent.env) }));
  const first = round("Before the renames");
  // The two swap names, so a name would lead to the wrong one.
  await command(cart.id, { type: "rename", name: "till" });
  await command(till.id, { type: "rename", name: "cart" });
  const second = round("After the renames");

  for (const { sha, id, transcript } of [...first, ...second]) {
    expect(trailersIn(repository.message(sha))).toEqual([transcript]);
    expect((await api.get(`/commits/${sha}`)).authors).toMatchObject([{ incarnation: { id } }]);
    expect(await api.list(`/search?q=${sha.slice(0, 7)}`)).toMatchObject([{ kind: "effect", incarnationId: id }]);
  }
  const { stdout } = await stemma("blame", "HEAD~5");
  for (const text of ["till (then called cart)", cart.id, "Fix the totals", 'rounding: "half even"'])
    expect(stdout).toContain(text);
  expect(await stemma("blame", "HEAD~6")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("No agent is on record"),
  });
  expect(JSON.parse((await stemma("import", ".", "--json")).stdout).added).toEqual({
    incarnations: 0,
    commitments: 0,
    effects: 0,
  });

  await page.goto("/");
  await page.getByRole("button", { name: "Search" }).first().click();
  await page.getByRole("dialog").getByRole("combobox").fill(first[0].sha);
  await page.getByRole("option", { name: /Before the renames/ }).click();
  await expect(page).toHaveURL(new RegExp(`/lineages/${cart.id}`));
  await page.getByRole("complementary", { name: "Details" }).getByText(/^By /).getByRole("link").click();
  await expect(page.getByText("Fix the totals").first()).toBeVisible();
});

test("a trailer is added once, and only to what the agent itself commits", async ({ api, server, scratchDir }) => {
  test.slow();
  const { repository } = await connected(scratchDir, server);
  const [one, other] = [randomUUID(), randomUUID()];
  const as = (id: string, ...args: string[]) => {
    repository.gitWith({ CODEX_THREAD_ID: id }, ...args);
    return trailersIn(repository.message());
  };
  const recorded = async () => (await api.get(`/commits/${repository.git("rev-parse", "HEAD")}`)).authors;

  expect(as(one, "commit", "--allow-empty", "--no-verify", "-m", "Cart\n\n---\nNotes")).toEqual([one]);
  expect(as(one, "commit", "--allow-empty", "--amend", "--no-edit")).toEqual([one]);
  expect(as(other, "commit", "--allow-empty", "--amend", "--no-edit")).toEqual([one]);
  expect(as(one, "commit", "--allow-empty", "--amend", "-m", "Reworded")).toEqual([one]);
  expect(await recorded()).toMatchObject([{ incarnation: { transcriptId: one } }]);
  expect(() => as(one, "commit", "--allow-empty")).toThrow(/empty commit message/);

  repository.git("switch", "--create", "side", "HEAD~");
  repository.write("by-hand.md", "A person's work");
  repository.git("add", ".");
  repository.commit("By hand");
  expect(as(one, "rebase", "main")).toEqual([]);
  repository.git("switch", "main");
  expect(as(other, "merge", "--no-ff", "--no-edit", "side")).toEqual([other]);
  expect(repository.git("log", "-1", "--format=%s")).toBe("Merge branch 'side'");
  expect(await recorded()).toMatchObject([{ incarnation: { transcriptId: other } }]);

  for (const [branch, ...how] of [["search"], ["vouchers", "--squash"]]) {
    const tree = join(scratchDir, branch);
    repository.git("worktree", "add", tree);
    repository.write(`../${branch}/${branch}.ts`, "");
    repository.git("-C", tree, "add", ".");
    as(one, "-C", tree, "commit", "-m", branch);
    as(other, "merge", ...how, branch);
  }
  expect(as(other, "commit", "--no-edit")).toEqual([other]);
  expect(await recorded()).toHaveLength(2);
  expect((await api.get(`/incarnations/${other}/work`)).groups).toMatchObject([
    { kind: "commit" },
    { kind: "merge", items: [{ name: "vouchers" }, { name: "search" }, { name: "side" }] },
  ]);

  repository.commit("In doubt", { CODEX_THREAD_ID: one, CLAUDE_CODE_SESSION_ID: other });
  expect(trailersIn(repository.message())).toEqual([]);
});

test("with Stemma down, sessions and commits go on, and an import catches up", async ({
  startServer,
  server,
  scratchDir,
}) => {
  test.slow();
  const { repository, stemma } = await connected(scratchDir, server);
  const stopped = await startServer();
  await stopped.stop();
  const down = { STEMMA_URL: stopped.url };
  const id = randomUUID();
  const identity = "Never refund twice.\n";
  repository.write("agent's rules.md", identity);
  await stemma("connect", "claude-code", "--identity", "agent's rules.md");
  const settings = join(repository.folder, ".claude/settings.local.json");
  expect(readFileSync(settings, "utf8")).not.toContain(server.token);

  const start = { hook_event_name: "SessionStart", source: "startup", session_id: id };
  expect(fireHook(repository, start, down)).toEqual({
    hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: expect.stringContaining(identity) },
    systemMessage: expect.stringContaining("Cannot reach Stemma"),
  });
  repository.commit("While it is down", { ...down, CLAUDE_CODE_SESSION_ID: id });
  expect(trailersIn(repository.message())).toEqual([id]);

  expect(fireHook(repository, { ...start, source: "resume" }).systemMessage).toBeUndefined();
  expect((await stemma("blame")).stdout).toContain("only the commit's trailer");
  await stemma("import", ".");
  expect((await stemma("blame")).stdout).toContain("git.commit");

  await stemma("connect", "claude-code", "--undo");
  await stemma("connect", "git", "--undo");
  expect(existsSync(settings)).toBe(false);
  repository.commit("Afterwards", { CLAUDE_CODE_SESSION_ID: id });
  expect(repository.message()).toBe("Afterwards");
});
