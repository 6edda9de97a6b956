import { describe, expect, test } from "vitest";
import { action } from "../schema/primitives";
import { actsOfCommand, type Place, repositoryAt } from "./acts";

const SHOP = "github.com/acme/shop";
const FILES = {
  "/code/shop/package.json": '{ "name": "shop", "version": "1.2.0" }',
  "/code/shop/ui/package.json": '{ "name": "@shop/ui", "version": "0.3.0" }',
  "/code/shop/Cargo.toml": '[package]\nname = "till"\nversion = "0.4.1"\n[dependencies.log]\nversion = "9"\n',
  "/code/shop/pyproject.toml": '[project]\nname = "till"\nversion = "2.0"\n',
  "/code/shop/note.md": "Ready now\n",
  "/code/shop/Makefile": "all:",
};

const place = (changes: Partial<Place> = {}): Place => ({
  folder: "/code/shop",
  home: "/code",
  checkoutOf: (folder) =>
    folder.startsWith("/code/shop")
      ? { repository: SHOP, branch: "cart" }
      : folder.startsWith("/code/blog")
        ? { repository: "gitlab.com/acme/blog", branch: "main" }
        : undefined,
  read: (file) => new Map(Object.entries(FILES)).get(file),
  cleanCommitOf: () => "04fc433ab9",
  ...changes,
});

const outward = (command: string, where = place()) =>
  actsOfCommand(command, where).filter(({ check }) => check !== "authority");
const told = (command: string, where = place()) =>
  outward(command, where).map(
    ({ check, action, target }) => `${check} ${action} ${target.replace(/ [0-9a-f]{12}$/, " #")}`,
  );
const actions = (command: string) => actsOfCommand(command, place()).map(({ action }) => action);

test.each([
  ["ls | wc -l", []],
  ["# gh pr create", []],
  ["echo 'gh pr create' \"git push\"", []],
  ["cat <<'EOF'\n$(git push)\nEOF", []],
  ["gh pr create --help", []],
  ["gh pr merge -h", []],
  ["gh api repos/acme/shop/pulls", []],
  ["gh api -X GET search/issues -f q=cart", []],
  ["gh api graphql -f query='query { viewer { login } }'", []],
  ["command -v gh", []],
  ["npm test; npm run lint", ["shell.run"]],
  ["ls > list", ["shell.run"]],
  ['git commit -m "Then git push && gh pr create"; git commit --amend', ["git.commit"]],
  [
    "git add . && git commit -m x && git push && gh pr create -f",
    ["shell.run", "git.commit", "git.push", "github.pr.create"],
  ],
  ["git push; git push", ["git.push", "git.push"]],
  ["gh pr create -f || gh pr create -t x", ["github.pr.create"]],
  ["cat <<EOF\n$(git push)\nEOF", ["git.push"]],
  ["ls 'unfinished", ["shell.run"]],
  ["ls ) ; gh pr create", ["github.pr.create", "shell.run"]],
  ['eval "$(cat "$script")"', ["shell.run"]],
])("%j is %j", (command, expected) => expect(actions(command)).toEqual(expected));

test.each([
  "git push --dry-run",
  "git push -n",
  "git commit --dry-run",
  "gh pr create --dry-run",
  "gh pr create --web",
  "gh help pr create",
  "npm publish --dry-run",
  "npm_config_dry_run=true npm publish",
  "npm publish --registry http://localhost:4873",
  "npm run publish",
  "cargo publish -n",
  "docker push localhost:5000/shop",
  "docker build -t shop .",
  "kubectl apply --dry-run=client -f a.yml",
  "kubectl get pods",
  "helm template shop .",
  "terraform plan",
  "vercel dev",
  "vercel env ls",
  "fly deploy --build-only",
  "bash -n -c 'git push'",
  "curl https://pay.example/orders",
  "curl -G -d q=1 https://pay.example/orders",
  "curl -X POST localhost:3000/orders -d a=1",
  'curl --max-redirs 3 -d a=1 "http://127.0.0.1:$PORT/orders"',
  "BASE=http://[::1]:80; curl -d a=1 $BASE/orders",
  `curl https://pay.example/graphql --json '{"query":"{ orders { id } }"}'`,
  "wget https://pay.example/file",
  "http pay.example/orders q==1 Accept:text/plain",
  "http POST :3000/orders a=1",
])("%j is only local", (command) => expect(actions(command)).toEqual(["shell.run"]));

test.each([
  "gh pr create",
  "gh pr new --fill --draft --base main",
  'gh pr create -t "--help" -b "--dry-run"',
  `gh pr create --title "$TITLE" --body "$(cat <<'EOF'\nIt's done (at last); git push\nEOF\n)"`,
  "gh pr create --head cart --repo acme/shop",
  "gh pr create -Hacme:cart --repo=Acme/Shop",
  "gh -R https://github.com/acme/shop.git pr create -dH cart",
  'gh pr create --head "$(git branch --show-current)"',
  "B=`git rev-parse --abbrev-ref HEAD`; gh pr create --head $B",
  "cd /code/blog && GH_REPO=acme/shop gh pr create -H cart",
  "cd ui && gh pr create",
  "cd ~/blog; cd -; gh pr create",
  "(cd ../blog && git switch -c other); gh pr create",
  "git -C ../blog checkout -b other && gh pr create",
  "git checkout -- a && git checkout . && git checkout main a && git checkout Makefile && gh pr create",
  "git switch cart || git switch -c cart; gh pr create",
  "url=$(gh pr create) && echo $url",
  "yes | gh pr create 2>&1 | tail -1",
  "if true; then { gh pr create & } fi",
  "for try in 1 2 3; do gh pr create && break; done",
  "until gh pr create; do sleep 1; done",
  "diff <(gh pr create) a",
  "echo ${url:-$(gh pr create)}",
  "bash -lc 'gh pr create'",
  `/bin/sh -euo pipefail -c "eval 'gh pr create'"`,
  "bash <<'EOF'\ngh pr create\nEOF",
  "echo 'gh pr create' | sh",
  "A=1 sudo -u ci env -u B C=2 timeout -s KILL 30 nice -n 5 /usr/local/bin/gh pr create",
  'GH="gh pr"; $GH create',
  "g\\h 'pr' \\\n create",
  "gh api repos/{owner}/{repo}/pulls -f head=cart -f base=main -f title=x",
  `curl https://api.github.com/repos/acme/shop/pulls -d '{"head":"acme:cart"}'`,
])("%j opens the same pull request", (command) =>
  expect(told(command)).toEqual([`gate github.pr.create ${SHOP} cart`]),
);

test.each([
  ["git switch -c pay && cd ui && gh pr create", `gate github.pr.create ${SHOP} pay`],
  ["git checkout -qb pay origin/main; gh pr create", `gate github.pr.create ${SHOP} pay`],
  ["git checkout pay && gh pr create", `gate github.pr.create ${SHOP} pay`],
  ["git branch -m pay && gh pr create", `gate github.pr.create ${SHOP} pay`],
  ["git worktree add -b pay ../pay && cd ../pay && gh pr create", `gate github.pr.create ${SHOP} pay`],
  ["gh pr create -R other/shop", "gate github.pr.create github.com/other/shop cart"],
  ["cd ../blog && glab mr create -s post -t x", "gate gitlab.mr.create gitlab.com/acme/blog post"],
  ["git switch - && gh pr create", `limits github.pr.create ${SHOP} ?`],
  ["gh pr checkout 4 && gh pr create", `limits github.pr.create ${SHOP} ?`],
  ["if test -f a; then git switch pay; fi; gh pr create", `limits github.pr.create ${SHOP} ?`],
  ["for b in $(ls); do git switch $b; gh pr create; done", `limits github.pr.create ${SHOP} ?`],
  ["gh pr create $FLAGS", `limits github.pr.create ${SHOP} cart`],
  ['cd "$DIR" && gh pr create', "limits github.pr.create ? ?"],
  ["open() { gh pr create; }; cd ../blog; open", "limits github.pr.create ? ?"],

  ["git push", `limits git.push ${SHOP} cart`],
  ["git -C ../blog push -o ci.skip origin +HEAD:refs/heads/live", "limits git.push gitlab.com/acme/blog live"],
  ["git push origin --delete old", `limits git.push ${SHOP} :old`],
  ["git push https://ci:hunter22@code.example/a/b.git HEAD", "limits git.push code.example/a/b cart"],

  ["gh pr merge -m 12 -d", `gate github.pr.merge ${SHOP}#12`],
  ["gh pr merge https://github.com/acme/shop/pull/12 --squash", `gate github.pr.merge ${SHOP}#12`],
  ["gh api -X PUT /repos/acme/shop/pulls/12/merge", `gate github.pr.merge ${SHOP}#12`],
  ["gh pr merge", `gate github.pr.merge ${SHOP} cart`],
  ["gh pr merge 12 --auto", `limits github.pr.merge ${SHOP}#12`],
  ["ls | xargs -n1 gh pr merge", `limits github.pr.merge ${SHOP} ?`],
  ["ls | xargs -I{} gh issue close {} -c done", `limits github.issue.close ${SHOP} ?`],
  ["gh pr close 12", `limits github.pr.close ${SHOP}#12`],
  ["gh pr review 12 -a -b Good", `limits github.pr.review ${SHOP}#12`],
  ["gh pr review -c 12 -b 'Too slow'", `gate github.pr.review ${SHOP}#12 #`],
  ["gh pr comment 12 -b /retest", `limits github.pr.comment ${SHOP}#12 #`],
  ['gh pr comment 12 -b "At $(date)"', `limits github.pr.comment ${SHOP}#12 ?`],
  ["./report note.md; gh pr comment 12 -F note.md", `limits github.pr.comment ${SHOP}#12 ?`],
  ["date >> note.md; gh pr comment 12 -F note.md", `limits github.pr.comment ${SHOP}#12 ?`],
  ["gh pr comment 12 --edit-last -b Done", `limits github.pr.edit ${SHOP}#12`],
  ["gh issue create -b x -t ' Cart  is slow'", `gate github.issue.create ${SHOP} Cart is slow`],
  ["gh release create -t First v1 dist/*", `gate github.release.create ${SHOP} v1`],
  ["gh workflow run -f a=1 ci.yml", `limits github.workflow.run ${SHOP} ci.yml`],
  ["gh secret set -b hunter22 KEY", `limits github.secret.set ${SHOP} KEY`],
  ["gh api repos/acme/shop/issues/3/labels -f labels[]=bug", `limits github.api.write POST ${SHOP}/issues/3/labels`],
  ["gh api graphql -f query='mutation { addComment(input: {}) { id } }'", "gate github.api.write graphql addComment #"],
  ["gh api graphql -f query='mutation { closeIssue(input: {}) { id } }'", "limits github.api.write graphql"],
  ["glab mr note 7 -R acme/blog -m 'Ready now'", "gate gitlab.mr.comment gitlab.com/acme/blog#7 #"],
  ["glab api projects/acme%2Fblog/issues -f title=Typo", "gate gitlab.issue.create gitlab.com/acme/blog Typo"],

  ["npm publish --tag next --otp 123456", "gate npm.publish shop@1.2.0"],
  ["npm run build && yarn npm publish", "gate npm.publish shop@1.2.0"],
  ["pnpm -C ui publish", "gate npm.publish @shop/ui@0.3.0"],
  ["bun publish ./ui --registry https://ci:hunter22@npm.example/", "gate npm.publish @shop/ui@0.3.0 to npm.example"],
  ["npm publish out/shop-1.0.0.tgz", "gate npm.publish shop-1.0.0.tgz"],
  ["npm version patch && npm publish", `limits npm.publish ${SHOP}@?`],
  ["npm publish -w ui", `limits npm.publish ${SHOP}@?`],
  ["pnpm -r publish", `limits npm.publish ${SHOP}@?`],
  ["npx changeset publish", `limits npm.publish ${SHOP}@?`],
  ["cargo publish --token abc", "gate cargo.publish till@0.4.1"],
  ["cargo +nightly publish -p core", "limits cargo.publish core@?"],
  ["uv build && uv publish", "gate pypi.publish till@2.0"],
  ["python3 -m twine upload -r testpypi dist/*", "gate pypi.publish till@2.0 to testpypi"],
  ["gem push pkg/till-1.0.gem", "gate gem.publish till-1.0.gem"],
  ["docker push acme/shop:latest", "limits docker.push acme/shop:latest"],
  ["docker buildx build --push -t acme/shop:2 .", "limits docker.push acme/shop:2"],

  ["npx -y vercel@latest --prod --token $TOKEN", `gate vercel.deploy ${SHOP} production 04fc433 #`],
  ["npm run build && pnpm wrangler deploy -e staging", `gate wrangler.deploy ${SHOP} staging 04fc433 #`],
  ["flyctl deploy -a till", `gate fly.deploy ${SHOP} till 04fc433 #`],
  ["git commit -am x && netlify deploy --prod", `limits netlify.deploy ${SHOP} production ?`],
  ["pnpm --filter ui exec wrangler deploy", "limits wrangler.deploy ? ?"],
  ["npm run build:staging && netlify deploy", `limits netlify.deploy ${SHOP} ?`],
  ["vercel deploy --force", `limits vercel.deploy ${SHOP}`],
  ["vercel rollback", `limits vercel.rollback ${SHOP}`],
  ["kubectl -n live apply -f a.yml", `limits kubectl.apply ${SHOP} live a.yml`],
  ["kubectl set env PIN=1234 deploy/till", `limits kubectl.set ${SHOP} env`],
  ["helm upgrade --install --set pin=1234 till ./chart", `limits helm.upgrade ${SHOP} till ./chart`],
  ["terraform -chdir=live apply -auto-approve -refresh", `limits terraform.apply ${SHOP} live`],

  ["curl -sSd a=1 'https://ci:hunter22@pay.example/orders?pin=1234'", "gate http.post pay.example/orders #"],
  [`curl -d a=1 https://chat.example/hooks/${"k3".repeat(20)}`, "gate http.post chat.example/hooks/… #"],
  ["wget --post-file note.md https://pay.example/orders", "gate http.post pay.example/orders #"],
  ["https pay.example/orders count:=2", "gate http.post pay.example/orders #"],
  ["curl -d a=1 https://localhost.pay.example/", "gate http.post localhost.pay.example/ #"],
  ["curl -XPOST https://pay.example/wake", "limits http.post pay.example/wake"],
  ["curl -d q=hat https://pay.example/v1/search", "limits http.post pay.example/v1/search"],
  ["curl -d password=hunter22 https://pay.example/users", "limits http.post pay.example/users"],
  ['curl -d "$BODY" https://pay.example/orders', "limits http.post pay.example/orders ?"],
  ["curl -F file=@a.png https://pay.example/files", "limits http.post pay.example/files ?"],
  ["curl -T a.png https://pay.example/files", "limits http.put pay.example/files"],
  ["http DELETE pay.example/orders/1", "limits http.delete pay.example/orders/1"],
])("%j is %s", (command, expected) => {
  expect(told(command)).toEqual([expected]);
  expect(action.safeParse(outward(command)[0]?.action).success).toBe(true);
});

test("a loop over plain words is each of its acts", () => {
  expect(told("for n in 3 4; do gh pr comment $n -b Done; done")).toEqual(
    [3, 4].map((n) => `gate github.pr.comment ${SHOP}#${n} #`),
  );
});

test.each([
  ["gh pr checks 1 && gh pr merge 1 && git pull", "gate"],
  ["git fetch || true; (yes | bash -c 'gh pr merge 1') 2>&1", "gate"],
  ["gh pr merge 1 | tail", "limits"],
  ["gh pr merge 1; echo done", "limits"],
  ["gh pr checks 1 && gh pr merge 1 || echo later", "limits"],
  ["if gh pr checks 1; then gh pr merge 1; fi", "limits"],
  ["echo $(gh pr merge 1)", "limits"],
  ["! gh pr merge 1", "limits"],
  ["gh pr merge 1 &", "limits"],
  ["npm publish | tail", "gate"],
  ["curl -d a=1 https://pay.example/orders | jq .id", "gate"],
])("a hidden failure must not rule out a retry, so %j is checked for %s", (command, expected) => {
  expect(outward(command).map(({ check }) => check)).toEqual([expected]);
});

describe("two commands", () => {
  const gated = (command: string, where = place()) => {
    const acts = outward(command, where);
    expect(acts.map(({ check }) => check)).toEqual(["gate"]);
    return acts.map(({ action, target }) => [action, target]);
  };
  const COMMENT = "gh issue comment 3 --body 'Ready now'";
  const POST = "curl -d a=1 https://pay.example/orders";
  const long = "word ".repeat(60);

  test.each([
    [COMMENT, "gh issue comment '#3' -F note.md"],
    [COMMENT, 'gh issue comment 3 -b "$(< note.md)"'],
    [COMMENT, "gh issue comment https://github.com/acme/shop/issues/3 -F - <<EOF\nReady now\nEOF"],
    [COMMENT, "cat > /tmp/b <<'EOF'\nReady now\nEOF\ngh issue comment 3 --body-file=/tmp/b"],
    [COMMENT, "printf '%s\\n' 'Ready now' | gh issue comment 3 -F -"],
    [COMMENT, "gh api repos/acme/shop/issues/3/comments -F body=@note.md"],
    ["vercel --prod", "vercel deploy --yes --prod"],
    [POST, "curl -s -X POST --url https://pay.example/orders --data a=1"],
  ])("%j and %j are one act", (one, other) => expect(gated(one)).toEqual(gated(other)));

  test.each([
    [COMMENT, "gh issue comment 4 --body 'Ready now'"],
    [COMMENT, "echo Later > note.md; gh issue comment 3 -F note.md"],
    [`gh issue create -t '${long}one'`, `gh issue create -t '${long}two'`],
    ["gh issue create -t 'token: expired'", "gh issue create -t 'token: missing'"],
    [
      "gh api repos/a/b/pulls/1/comments -f body=Typo -F line=1",
      "gh api repos/a/b/pulls/1/comments -f body=Typo -F line=2",
    ],
    ["vercel", "vercel --prod"],
    ["vercel", "cd ui && vercel"],
    ["wrangler deploy", "CLOUDFLARE_ENV=staging wrangler deploy"],
    ["firebase deploy --only hosting", "firebase deploy --only functions"],
    [POST, `${POST}?page=2`],
    [POST, `${POST} -H 'Idempotency-Key: 2'`],
  ])("%j and %j are two", (one, other) => expect(gated(one)).not.toEqual(gated(other)));

  test("a deploy of another commit is another act, and one of uncommitted work may be repeated", () => {
    expect(gated("vercel")).not.toEqual(gated("vercel", place({ cleanCommitOf: () => "9b1d2e7f00" })));
    expect(told("vercel", place({ cleanCommitOf: () => undefined }))).toEqual([`limits vercel.deploy ${SHOP} ?`]);
  });
});

test("a target is short and holds no secret", () => {
  const secret = `ghp_${"a1".repeat(18)}`;
  const acts = actsOfCommand(`GH_TOKEN=${secret} make; gh issue create -t "${secret} ${"long ".repeat(99)}"`, place());
  expect(acts.map(({ target }) => target.length <= 200 && !target.includes(secret))).toEqual([true, true]);
});

test("the proof of a pull request is its address", () => {
  const proof = outward("gh pr create")[0]?.proof;
  expect(["https://github.com/acme/shop/pull/12\n", "no commits"].map((text) => proof?.test(text))).toEqual([
    true,
    false,
  ]);
});

test.each([
  "git@github.com:Acme/shop.git",
  "ssh://git@github.com:22/acme/shop",
  "https://ci:hunter22@github.com/acme/shop.git/",
])("%s is the repository", (address) => expect(repositoryAt(address)).toBe(SHOP));

test.each([
  ["nested substitutions", `echo ${"$(".repeat(5000)}ls${")".repeat(5000)}`],
  ["nested quotes", `echo ${'"$('.repeat(100_000)}ls${')"'.repeat(100_000)}`],
  ["nested subshells", `${"( ".repeat(5000)}ls${" )".repeat(5000)}`],
  ["a long sum", `echo $((${"1+".repeat(50_000)}1))`],
  ["a chain of wrappers", `${"eval ".repeat(5000)}ls`],
  ["a variable that doubles", `a=x; ${"a=$a$a; ".repeat(200)}echo $a`],
  ["a script that runs itself", `a='eval "$a"; eval "$a"; eval "$a"'; eval "$a"`],
  ["nested loops", `${"for a in 1 2 3 4 5; do ".repeat(30)}ls${"; done".repeat(30)}`],
  ["a megabyte of heredoc", `cat > a <<EOF\n${"git push $a 'b\n".repeat(70_000)}EOF`],
  ["a long sed script", `sed -n '${"p; ".repeat(100)}x' a`],
])("acts before and after %s are seen", (_, middle) => {
  expect(told(`gh issue create -t 1\n${middle}\ngh issue create -t 2`)).toEqual(
    [1, 2].map((n) => `gate github.issue.create ${SHOP} ${n}`),
  );
});
