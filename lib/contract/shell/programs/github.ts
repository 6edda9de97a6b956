import { listed } from "../words";
import {
  actionOn,
  branchOf,
  change,
  checkOutRequest,
  COMMENT_ADDRESS,
  commandsOf,
  createRelease,
  GITHUB,
  ISSUE_ADDRESS,
  opening,
  openIssue,
  openRequest,
  repositoryOf,
  REQUEST_ADDRESS,
  say,
  type ThreadKind,
  threadOf,
} from "./forge";
import { API_VALUED, apiCommand } from "./forge-api";
import { type Call, once, proved, repeatable, type Rule } from "./rule";

const BODY = "-b --body -F --body-file";
const DETAILS = `${BODY} -t --title -a --assignee -l --label -m --milestone -p --project -T --template --recover`;
const EDITS = `${DETAILS} -B --base --add-label --remove-label --add-assignee --remove-assignee --add-reviewer
  --remove-reviewer --add-project --remove-project -c --comment -r --reason`;
const IN_BROWSER = "-w --web";

const gh = commandsOf("gh");
const repository = (call: Call): string => repositoryOf(GITHUB, call);
const thread = (call: Call): string => threadOf(GITHUB, call, call.operands[0]);

function bodyOf({ options, scene, invocation }: Call): string | undefined {
  const file = options.get("-F --body-file");
  return file === undefined ? options.get("-b --body") : scene.fileOf(invocation, file);
}

const threadRules = (noun: string, kind: ThreadKind, changes: string): Rule[] => [
  gh(
    `${noun} comment`,
    BODY,
    (call) =>
      call.options.has("--edit-last --delete-last")
        ? change(GITHUB, kind, "edit")(call)
        : proved(COMMENT_ADDRESS, say(actionOn(GITHUB, kind, "comment"), thread(call), bodyOf(call))),
    IN_BROWSER,
  ),
  ...listed(changes).map((verb) => gh(`${noun} ${verb}`, EDITS, change(GITHUB, kind, verb))),
];

/** Other commands that change something, by what they change. */
const CHANGES = {
  release: "edit upload delete delete-asset",
  workflow: "run enable disable",
  run: "rerun cancel delete",
  repo: "create fork edit rename archive unarchive delete",
  label: "create edit delete clone",
  gist: "create edit delete",
  secret: "set delete",
  variable: "set delete",
};

export const GITHUB_RULES: Rule[] = [
  gh(
    "pr create|pr new",
    `${DETAILS} -B --base -H --head -r --reviewer`,
    (call) =>
      opening(
        call,
        REQUEST_ADDRESS,
        openRequest(GITHUB, repository(call), branchOf(call, call.options.get("-H --head"))),
      ),
    IN_BROWSER,
  ),
  gh("pr merge", `${BODY} -t --subject -A --author-email --match-head-commit`, (call) =>
    // Asking for a merge once the checks pass does not rule out merging by hand.
    (call.options.has("--auto --disable-auto") ? repeatable : once)("github.pr.merge", thread(call)),
  ),
  gh("pr review", BODY, (call) =>
    // New commits dismiss an approval.
    call.options.has("-a --approve")
      ? repeatable("github.pr.review", thread(call))
      : say("github.pr.review", thread(call), bodyOf(call)),
  ),
  gh("pr checkout|co", "", checkOutRequest),
  ...threadRules("pr", "request", "close reopen edit ready lock unlock update-branch revert"),
  gh(
    "issue create|issue new",
    DETAILS,
    (call) => opening(call, ISSUE_ADDRESS, openIssue(GITHUB, repository(call), call.options.get("-t --title"))),
    IN_BROWSER,
  ),
  ...threadRules("issue", "issue", "close reopen edit lock unlock pin unpin transfer delete"),
  gh(
    "release create|release new",
    "-t --title -n --notes -F --notes-file --target --notes-start-tag --discussion-category",
    (call) => createRelease(GITHUB, repository(call), call.operands[0]),
  ),
  gh("api", API_VALUED, (call) => apiCommand(GITHUB, call)),
  ...Object.entries(CHANGES).flatMap(([noun, verbs]) =>
    listed(verbs).map((verb) =>
      gh(
        `${noun} ${verb}`,
        "-b --body -f --raw-field -F --field -r --ref -e --env -o --org -d --desc --description -t --title -n --notes",
        (call) => repeatable(`github.${noun}.${verb}`, repository(call), call.operands[0]),
      ),
    ),
  ),
];
