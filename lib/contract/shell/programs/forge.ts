import { repositoryAt } from "../place";
import { isKnown, UNKNOWN } from "../words";
import { type Call, fingerprint, once, type Outward, proved, repeatable, type Rule } from "./rule";

// What counts as the same act on GitHub and GitLab, whether it is done by a command or through the API.

export type Forge = { name: string; host: string; request: string; repositoryVariable: string; hostVariable: string };
export type ThreadKind = "request" | "issue";

export const GITHUB: Forge = {
  name: "github",
  host: "github.com",
  request: "pr",
  repositoryVariable: "GH_REPO",
  hostVariable: "GH_HOST",
};
export const GITLAB: Forge = {
  name: "gitlab",
  host: "gitlab.com",
  request: "mr",
  repositoryVariable: "GITLAB_REPO",
  hostVariable: "GITLAB_HOST",
};

export const REQUEST_ADDRESS = /https?:\/\/\S{1,300}\/(?:pull|merge_requests)\/\d+/;
export const ISSUE_ADDRESS = /https?:\/\/\S{1,300}\/(?:issues|work_items)\/\d+/;
export const COMMENT_ADDRESS = /#(?:issuecomment-|note_)\d+/;
const THREAD_ADDRESS = /^(https?:\/\/.+?)(?:\/-)?\/(?:pull|issues|merge_requests)\/(\d+)/;
/** Such as `/retest` and `@bot rebase`, which are said again and again. */
const ORDER_TO_A_BOT = /^[/@][\w-]+(?: \S+){0,2}$/;

/** Makes the rules of a forge's program, each of whose commands takes `--repo`. */
export const commandsOf =
  (program: string) =>
  (command: string, valued: string, acts: Rule["acts"], harmless?: string): Rule => ({
    programs: program,
    command,
    valued: `-R --repo ${valued}`,
    harmless,
    acts,
  });

export const actionOn = (forge: Forge, kind: ThreadKind, verb: string): string =>
  `${forge.name}.${kind === "request" ? forge.request : kind}.${verb}`;

/** The repository that `--repo` or the like names, or else the one that the call is made in. */
export function repositoryOf(forge: Forge, call: Call, named = call.options.get("-R --repo")): string {
  const { scope } = call.invocation;
  const here = call.scene.checkoutOf(call.folder).repository;
  const given = named ?? scope.get(forge.repositoryVariable);
  if (!given) return here;
  const path = given.toLowerCase().replace(/\.git$/, "");
  const host = scope.get(forge.hostVariable);
  if (!host && here.slice(here.indexOf("/") + 1) === path) return here;
  return repositoryAt(given) ?? `${host ?? forge.host}/${path}`;
}

/** A pull request or an issue: by its number if the call gives one, and otherwise by its branch. */
export function threadOf(forge: Forge, call: Call, given: string | undefined): string {
  const [, address, inAddress] = THREAD_ADDRESS.exec(given ?? "") ?? [];
  const number = inAddress ?? /^[#!]?(\d+)$/.exec(given ?? "")?.[1];
  const repository = repositoryOf(forge, call, address);
  return number ? `${repository}#${number}` : `${repository} ${branchOf(call, given)}`;
}

/** A fork's `owner:branch` is the branch. */
export const branchOf = ({ scene, folder }: Call, given: string | undefined): string =>
  given?.slice(given.indexOf(":") + 1) || scene.checkoutOf(folder).branch;

export const openRequest = (forge: Forge, repository: string, branch: string): Outward[] =>
  once(actionOn(forge, "request", "create"), repository, branch);

export const openIssue = (forge: Forge, repository: string, title = UNKNOWN): Outward[] =>
  once(actionOn(forge, "issue", "create"), repository, title.trim().replace(/\s+/g, " "));

export const createRelease = (forge: Forge, repository: string, tag = UNKNOWN): Outward[] =>
  once(`${forge.name}.release.create`, repository, tag);

export function say(action: string, thread: string, body: string | undefined): Outward[] {
  const isOrder = isKnown(body) && ORDER_TO_A_BOT.test(body.trim());
  return (isOrder ? repeatable : once)(action, thread, fingerprint(body));
}

/** A word that is only known as the command runs may hold any option, and so make it another act. */
export const opening = ({ operands }: Call, proof: RegExp, acts: Outward[]): Outward[] =>
  proved(proof, acts).map((act) => ({ ...act, once: operands.every(isKnown) }));

/** Each of these can be undone, and then rightly done again. */
export const change =
  (forge: Forge, kind: ThreadKind, verb: string) =>
  (call: Call): Outward[] =>
    repeatable(actionOn(forge, kind, verb), threadOf(forge, call, call.operands[0]));

export function checkOutRequest({ scene, folder }: Call): Outward[] {
  scene.switchTo(folder, UNKNOWN);
  return [];
}
