import { filesOf, Script } from "./script";

function session(root, title, request, where, work, startedAt) {
  const script = new Script(undefined, { cwd: root + (where.folder ?? ""), gitBranch: where.branch ?? "main" });
  script.note("ai-title", { aiTitle: title }).prompt(request).reply();
  work({
    edit: (...paths) =>
      paths.forEach((path) => script.call("Edit", { file_path: `${script.common.cwd}/${path}` }).result()),
    commit: (hash, subject) =>
      script.run(`git commit -am "${subject}"`, `[${script.common.gitBranch} ${hash}] ${subject}`),
    open: (number, name) =>
      script.run(`gh pr create --title "${name}"`, `https://code.example/shop/web/pull/${number}`),
    run: (command) => script.run(command),
  });
  for (const [index, record] of script.reply().records.entries())
    if (record.timestamp) record.timestamp = new Date(startedAt + index * 200_000).toISOString();
  return script;
}

/** Six sessions of one repository, in a subfolder and a worktree too. The last is recent, and the others are quiet. */
export function shopProject(root = "/srv/shop") {
  const hoursAgo = (hours) => Date.now() - hours * 3_600_000;
  const sessions = {
    rounding: session(
      root,
      "Fix the checkout's rounding",
      "A basket of 9,99 € is charged as 10 €. Find out why and fix it.",
      { branch: "rounding" },
      (it) => {
        it.edit("src/cart/total.ts", "src/money.ts");
        it.commit("5eed1e5", "Round once, at the end");
        it.edit("src/cart/total.test.ts");
        it.commit("7c01d2a", "Test prices that end in 9");
        it.open(41, "Round the total once");
      },
      hoursAgo(290),
    ),
    search: session(
      root,
      "Search as you type",
      "Show matching products while the customer types, without a request for each key.",
      { branch: "search", folder: "/.claude/worktrees/search" },
      (it) => {
        it.edit("src/search/box.tsx", "src/search/index.ts", "src/header.tsx");
        it.commit("b3a9f04", "Search as you type");
      },
      hoursAgo(220),
    ),
    vouchers: session(
      root,
      "Add vouchers",
      "Let a customer enter a voucher code in the basket. One voucher per order.",
      { branch: "vouchers", folder: "/src" },
      (it) => {
        it.edit("cart/voucher.ts", "cart/total.ts");
        it.commit("91d44be", "Take a voucher off the total");
        it.edit("cart/basket.tsx", "money.ts");
        it.commit("e02c7f1", "Enter a voucher in the basket");
        it.open(44, "Vouchers");
      },
      hoursAgo(219.7),
    ),
    question: session(
      root,
      "Explain the VAT rules",
      "Where do we decide which VAT rate applies?",
      {},
      () => {},
      hoursAgo(122),
    ),
    release: session(
      root,
      "Prepare release 2.4",
      "Merge search and vouchers, and write the release notes.",
      {},
      (it) => {
        it.run("git merge --no-ff search vouchers");
        it.edit("CHANGELOG.md", "src/header.tsx");
        it.commit("4f7be90", "Release 2.4");
        it.run("git push origin main");
      },
      hoursAgo(75),
    ),
    negative: session(
      root,
      "Stop negative totals",
      "A 20 € voucher on a 15 € basket refunds the customer 5 €.",
      { branch: "no-negative" },
      (it) => {
        it.edit("src/cart/voucher.ts", "src/cart/total.ts", "src/cart/total.test.ts");
        it.commit("c81a3d6", "Cap a voucher at the total");
        it.open(47, "Cap vouchers");
      },
      hoursAgo(3),
    ),
  };
  return { sessions, files: filesOf(...Object.values(sessions)) };
}
