import { listed } from "../words";
import {
  actionOn,
  branchOf,
  change,
  checkOutRequest,
  COMMENT_ADDRESS,
  commandsOf,
  createRelease,
  GITLAB,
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

const DETAILS = "-t --title -d --description -a --assignee -l --label -m --milestone --reviewer --target-branch";

const glab = commandsOf("glab");
const repository = (call: Call): string => repositoryOf(GITLAB, call);
const thread = (call: Call): string => threadOf(GITLAB, call, call.operands[0]);

const threadRules = (noun: string, kind: ThreadKind, changes: string): Rule[] => [
  glab(`${noun} note list`, "", () => "reads"),
  glab(`${noun} note create|${noun} note|${noun} comment`, "-m --message", (call) =>
    proved(COMMENT_ADDRESS, say(actionOn(GITLAB, kind, "comment"), thread(call), call.options.get("-m --message"))),
  ),
  glab(`${noun} update`, DETAILS, change(GITLAB, kind, "edit")),
  ...listed(changes).map((verb) => glab(`${noun} ${verb}`, "", change(GITLAB, kind, verb))),
];

const CHANGES = {
  release: "upload delete",
  ci: "run retry trigger cancel delete",
  repo: "create fork archive transfer delete",
  label: "create delete",
  variable: "set update delete",
};

export const GITLAB_RULES: Rule[] = [
  glab(
    "mr create|mr new",
    `${DETAILS} -b -s --source-branch -H --head -i --related-issue`,
    (call) =>
      opening(
        call,
        REQUEST_ADDRESS,
        openRequest(GITLAB, repository(call), branchOf(call, call.options.get("-s --source-branch"))),
      ),
    "-w --web",
  ),
  glab("mr merge|mr accept", "-m --message --squash-message --sha", (call) =>
    (call.options.has("--auto-merge --when-pipeline-succeeds") ? repeatable : once)("gitlab.mr.merge", thread(call)),
  ),
  glab("mr approve|mr revoke", "-s --sha", change(GITLAB, "request", "review")),
  glab("mr checkout", "", checkOutRequest),
  ...threadRules("mr", "request", "close reopen rebase delete"),
  glab(
    "issue create|issue new",
    DETAILS,
    (call) => opening(call, ISSUE_ADDRESS, openIssue(GITLAB, repository(call), call.options.get("-t --title"))),
    "--web",
  ),
  ...threadRules("issue", "issue", "close reopen delete"),
  glab("release create", "-n --name -N --notes -F --notes-file -r --ref -m --milestone -T --tag-message", (call) =>
    createRelease(GITLAB, repository(call), call.operands[0]),
  ),
  glab("api", API_VALUED, (call) => apiCommand(GITLAB, call)),
  ...Object.entries(CHANGES).flatMap(([noun, verbs]) =>
    listed(verbs).map((verb) =>
      glab(`${noun} ${verb}`, "-b --branch -v --value --variables -n --name -d --description", (call) =>
        repeatable(`gitlab.${noun}.${verb}`, repository(call), call.operands[0]),
      ),
    ),
  ),
];
