import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkoutStory, filesOf, Script } from "@/lib/importers/claude-code/testing/script";
import { shopProject } from "@/lib/importers/claude-code/testing/shop-project";
import { findCheckout } from "@/lib/importers/git/checkout";
import { placeInProjects } from "@/lib/importers/projects";
import { importFiles, NOTHING } from "@/lib/importers/testing/import";
import { useScratchDatabase } from "@/lib/store/testing/scratch-database";
import { verifyStore } from "../audit/verify";
import { admin, newFleet } from "../fleets/testing/fleet";

useScratchDatabase();

async function imported(root: string) {
  const { sessions, files } = shopProject(root);
  await importFiles(admin, files);
  const { fleetId: id } = await admin.get(`/lineages/${sessions.rounding.id}`);
  const behind = async (on: string) =>
    (await admin.get(`/fleets/${id}/work?${new URLSearchParams({ on })}`)).items.map(({ lineageName }) => lineageName);
  return { id, sessions, files, behind };
}

test("a repository's sessions are one project, with what each was asked and shipped", async () => {
  const { id, files } = await imported("/srv/one");
  await imported("/srv/one-more");
  expect(await admin.get(`/fleets/${id}`)).toMatchObject({ name: "one", observed: true, counts: { conversations: 6 } });
  const { items } = await admin.get(`/fleets/${id}/sessions?order=desc`);
  expect(items.map(({ quiet }) => quiet)).toEqual([false, true, true, true, true, true]);
  expect(items[0]).toMatchObject({
    asked: expect.stringContaining("A 20 € voucher"),
    gitBranches: ["no-negative"],
    work: [
      { name: "c81a3d6", title: "Cap a voucher at the total" },
      { name: "shop/web#47" },
      { name: "src/cart/voucher.ts" },
      {},
      {},
    ],
  });
  expect((await admin.get("/projects")).items.map(({ root }) => root)).toEqual(["/srv/one-more", "/srv/one"]);

  expect((await importFiles(admin, files, { all: true })).added).toEqual(NOTHING);
  expect((await admin.get(`/fleets/${id}/sessions?order=desc`)).items).toEqual(items);
  expect((await verifyStore([])).faults).toEqual([]);
});

test("a file, a commit or a pull request leads to its sessions, however it is written", async () => {
  const { behind } = await imported("/srv/two");
  const onTotal = ["Fix the checkout's rounding", "Add vouchers", "Stop negative totals"];
  for (const path of ["src/cart/total.ts", " ./src/cart/total.ts", "src\\cart\\total.ts", "/srv/two/src/cart/total.ts"])
    expect(await behind(path)).toEqual(onTotal);
  expect(await behind("src/header.tsx")).toEqual(["Search as you type", "Prepare release 2.4"]);
  for (const on of [
    "91d44be",
    "91D44BE0123456789",
    "44",
    "#44",
    "shop/web#44",
    "https://code.example/shop/web/pull/44/files",
  ])
    expect(await behind(on)).toEqual(["Add vouchers"]);
  expect(await behind("total.ts")).toEqual([]);
});

test("a fork answers for its own change, with its own request", async () => {
  const { main, files } = checkoutStory();
  await importFiles(admin, files);
  const { fleetId } = await admin.get(`/lineages/${main.id}`);
  expect((await admin.get(`/fleets/${fleetId}/work?on=round.ts`)).items).toMatchObject([
    { incarnationName: "Try banker's rounding", lineageId: main.id },
  ]);
  const listed = async (quiet: boolean) =>
    (await admin.get(`/reviews/count?status=open&fleet=${fleetId}&quiet=${quiet}`)).count;
  expect([(await listed(true)) > 0, await listed(false)]).toEqual([true, 0]);
});

test("a project governs nothing, and a session can leave it for a fleet that does", async () => {
  const { id, sessions } = await imported("/srv/three");
  const lineage = sessions.search.id;
  await admin.post(`/fleets/${id}/policy`, { repeatable: ["*"] });
  expect((await admin.send("POST", `/lineages/${lineage}/policy`, { repeatable: ["mail.*"] })).status).toBe(201);
  const fleet = await newFleet();
  await admin.post(`/fleets/${fleet.id}/lineages`, { lineage });
  const members = async (of: string) => (await admin.get(`/fleets/${of}`)).counts.conversations;
  expect([await members(id), await members(fleet.id)]).toEqual([5, 1]);
});

test("importing again does not bring back a request that was erased", async () => {
  const script = new Script(undefined, { cwd: "/srv/four", gitBranch: "private-branch" })
    .note("ai-title", { aiTitle: "A call" })
    .turn("Ring 0207 946 0000");
  await importFiles(admin, filesOf(script));
  const [{ seq }] = (await admin.get(`/lineages/${script.id}/events?type=session.noted`)).items;
  await admin.post(`/lineages/${script.id}/erasures`, { events: [seq], reason: "asked to" });
  await importFiles(admin, filesOf(script.turn("Go on")));
  expect(JSON.stringify(await admin.get(`/lineages/${script.id}`))).not.toMatch(/0207|private-branch/);
});

test("git says which repository a subfolder or a worktree is of, and a remote does for one that is gone", async () => {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "stemma-project-")));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const [root, worktree] = [join(scratch, "shop"), join(scratch, "elsewhere")];
  mkdirSync(join(root, "src"), { recursive: true });
  const git = (...args: string[]) =>
    execFileSync("git", ["-C", root, "-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      stdio: "pipe",
    });
  git("init");
  git("commit", "--allow-empty", "-m", "Start");
  git("worktree", "add", worktree);
  const sessions = [
    { cwd: join(root, "src"), repository: "https://code.example/shop/web.git" },
    { cwd: worktree },
    { cwd: "/gone/worktrees/1/web", repository: "git@code.example:shop/web" },
    { cwd: "/home/dev", branches: ["main"] },
    { cwd: "/home/dev/notes" },
  ].map((session, index) => ({ id: `s${index}`, files: [], steps: [], project: undefined, ...session }));
  await placeInProjects(sessions, findCheckout);
  expect(sessions.map(({ project }) => project)).toEqual([
    { root, folder: "src" },
    { root, folder: "" },
    { root, folder: "" },
    { root: "/home/dev", folder: "" },
    { root: "/home/dev/notes", folder: "" },
  ]);
});
