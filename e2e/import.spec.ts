import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { BlobWriter, TextReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { checkoutStory, filesOf, Script } from "../lib/importers/claude-code/testing/script";
import { expect, expectAccessible, signIn, STEMMA, test } from "./support";
import { environmentWith } from "./support/command";

const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), Array.isArray(content) ? jsonl(content) : content);
  }
  return folder;
}

async function contentsOf(api, id) {
  const rows = async (kind, ...fields) =>
    (await api.list(`/lineages/${id}/${kind}`)).map((row) => fields.map((field) => row[field]));
  return {
    incarnations: await rows("incarnations", "id", "name", "operation", "parents", "status", "createdAt"),
    commitments: await rows("commitments", "id", "terms", "status", "debtors"),
    effects: await rows("effects", "key", "target", "status", "incarnationId"),
  };
}

test("the page imports a folder, and records what the command does", async ({ page, startServer, scratchDir }) => {
  const { main, files } = checkoutStory();
  const folder = write(join(scratchDir, "history"), { ...files, "notes.txt": "Not a transcript", "empty.jsonl": "" });
  const [byPage, byCommand] = await Promise.all([startServer(), startServer()]);
  await signIn(page, byPage);
  await page.goto(`${byPage.url}/import`);
  await expectAccessible(page);

  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a folder" }).click();
  await (await chooser).setFiles(folder);
  await expect(page.getByText("Added 6 incarnations, 3 promises and 6 acts")).toBeVisible();
  await page.getByRole("link", { name: "Overview" }).first().click();
  await expect(page).toHaveURL(/\/$/);
  await page.goBack();
  await expect(page.getByText("Added 6 incarnations")).toBeVisible();
  await expect(page.getByText("Inferred 1 link")).toBeVisible();
  await expect(page.getByRole("link", { name: "See 3 alerts" })).toBeVisible();
  await expect(page.getByRole("list", { name: "1 warning" })).toContainText("history/notes.txt, line 1");
  await expect(page.getByRole("list", { name: "Skipped" })).toContainText("Empty files");
  await expect(page.getByRole("link", { name: "Fix the checkout" })).toHaveAttribute("href", `/lineages/${main.id}`);
  await expectAccessible(page);

  const { stdout, stderr } = await byCommand.stemma(["import", folder]);
  expect(stdout).toContain("Added 6 incarnations, 3 promises and 6 acts to 1 lineage.");
  expect(stderr).toContain("notes.txt:1: It is not JSON");
  expect(await contentsOf(byPage.api, main.id)).toEqual(await contentsOf(byCommand.api, main.id));

  const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false });
  for (const [path, records] of Object.entries(files)) await zip.add(path, new TextReader(jsonl(records)));
  const buffer = Buffer.from(await (await zip.close()).arrayBuffer());
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "all.zip", mimeType: "application/zip", buffer });
  await expect(page.getByText("Nothing new")).toBeVisible();
  await expect(page.getByRole("link", { name: "Fix the checkout" })).toBeVisible();
});

test("an export of the log moves to another store with its hashes, unless it was altered", async ({
  page,
  startServer,
  scratchDir,
}) => {
  const { main, files } = checkoutStory();
  const [source, target] = await Promise.all([startServer(), startServer()]);
  await source.stemma(["import", write(join(scratchDir, "history"), files)]);
  const log = await source.api.get(`/lineages/${main.id}/export?format=ndjson`);
  write(scratchDir, { "log.gz": gzipSync(log), "altered.ndjson": log.replace("Tell support", "Tell nobody") });

  const altered = await target.stemma(["import", "altered.ndjson"], { cwd: scratchDir });
  expect([altered.code, altered.stderr]).toEqual([1, expect.stringMatching(/^altered.ndjson: .*event \d+/i)]);
  expect(await target.api.list("/lineages")).toEqual([]);

  await signIn(page, target);
  await page.goto(`${target.url}/import`);
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files" }).click();
  await (await chooser).setFiles(join(scratchDir, "log.gz"));
  await expect(page.getByText("Added 6 incarnations, 3 promises and 6 acts")).toBeVisible();

  const again = await target.stemma(["import", "log.gz", "history"], { cwd: scratchDir });
  expect([again.code, again.stdout]).toEqual([0, expect.stringContaining("Nothing new in 1 lineage.")]);
  expect(await target.api.get(`/lineages/${main.id}/export?format=ndjson`)).toBe(log);
});

const FOLDER_VARIABLES = [
  "CLAUDE_CONFIG_DIR",
  "CODEX_HOME",
  "COPILOT_HOME",
  "GEMINI_CLI_HOME",
  "OPENCODE_DB",
  "PI_CODING_AGENT_DIR",
  "PI_CODING_AGENT_SESSION_DIR",
  "XDG_DATA_HOME",
];

test("with no path the command offers the usual folders, and --watch follows them", async ({
  startServer,
  scratchDir,
}) => {
  const server = await startServer();
  const script = new Script().turn("Tidy the basket");
  const projects = write(join(scratchDir, ".claude/projects/shop"), filesOf(script));
  const unset = Object.fromEntries(FOLDER_VARIABLES.map((name) => [name, undefined]));
  const env = { HOME: scratchDir, USERPROFILE: scratchDir, ...unset };
  const operations = async () => {
    const { body } = await server.api.send("GET", `/lineages/${script.id}/incarnations`);
    return body.items?.map(({ operation }) => operation);
  };

  const offer = await server.stemma(["import"], { env });
  expect(offer.stderr).toMatch(/Claude Code: .*projects \(1 file[^]*Add --yes/);
  expect(await server.api.list("/lineages")).toEqual([]);

  const watcher = spawn(process.execPath, [STEMMA, "import", "--watch"], {
    env: environmentWith({ ...server.env, ...env }),
    stdio: "ignore",
  });
  const stopped = once(watcher, "exit");
  try {
    await expect.poll(operations, { timeout: 30_000 }).toEqual(["activate"]);
    write(projects, filesOf(script.compact().reply()));
    await expect.poll(operations, { timeout: 30_000 }).toEqual(["activate", "handoff"]);
  } finally {
    watcher.kill();
    await stopped;
  }
});

test("the command fails, and says why, when there is nothing to import", async ({ server, scratchDir }) => {
  write(scratchDir, { "orders.json": '{"orders": []}' });
  const foreign = await server.stemma(["import", "orders.json", "--json"], { cwd: scratchDir });
  expect([foreign.code, JSON.parse(foreign.stdout).warnings]).toMatchObject([1, [{ file: "orders.json", line: 1 }]]);
  const missing = await server.stemma(["import", "nowhere"], { cwd: scratchDir });
  expect([missing.code, missing.stderr]).toEqual([1, "stemma: There is no file or folder at nowhere.\n"]);
});
