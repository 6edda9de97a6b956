import { isKnown, UNKNOWN } from "../words";
import { actionOn, createRelease, type Forge, openIssue, openRequest, repositoryOf, say } from "./forge";
import { addressIn, fieldsIn, isSafeMethod, mayMutate } from "./request";
import { type Call, fingerprint, once, type Outward, repeatable } from "./rule";

export const API_VALUED =
  "-X --method -f --raw-field -F --field -H --header --input -q --jq -t --template --hostname -p --preview --cache";

type ApiRequest = { host: string; method: string; path: string; fields: Map<string, string> };

const IN_REPOSITORY = /^(?:repos\/([^/]+\/[^/]+)|projects\/([^/]+))\/(.+)$/;
const THIS_REPOSITORY = /^(?:\{owner\}\/\{repo\}|:owner\/:repo|:id|:fullpath)$/;
const IN_THREAD = /^(pulls|merge_requests|issues)\/([^/]+)(?:\/(.+))?$/;
/** Mutations that leave one more of something each time. The others set a state. */
const ADDING_MUTATION = /\b(create(?:Issue|PullRequest|Discussion)|add\w{0,30}(?:Comment|Reply))\s*\(/;

/** `gh api` and `glab api`. */
export function apiCommand(forge: Forge, call: Call): Outward[] | "reads" {
  const { options, operands, scene, invocation } = call;
  const input = options.get("--input");
  const fields = input === undefined ? new Map<string, string>() : fieldsIn(scene.fileOf(invocation, input));
  for (const [names, readsFiles] of [
    ["-f --raw-field", false],
    ["-F --field", true],
  ] as const) {
    for (const field of options.all(names)) {
      const [name = "", ...rest] = field.split("=");
      const value = rest.join("=");
      fields.set(name, readsFiles && value.startsWith("@") ? scene.fileOf(invocation, value.slice(1)) : value);
    }
  }
  const method = options.get("-X --method") ?? (input === undefined && fields.size === 0 ? "GET" : "POST");
  const [endpoint = UNKNOWN] = operands;
  const path = /^https?:/.test(endpoint) ? addressIn(endpoint).path : endpoint.replace(/\?[^]*/, "");
  return apiRequest(forge, call, { host: options.get("--hostname") ?? "", method: method.toUpperCase(), path, fields });
}

/** A write is the same act as the command that would do it. */
export function apiRequest(forge: Forge, call: Call, request: ApiRequest): Outward[] | "reads" {
  const { host, method, fields } = request;
  const path = request.path.replace(/^\/?(?:api\/(?:v\d\/)?)?/, "").replace(/\/$/, "");
  const otherWrite = `${forge.name}.api.write`;
  if (isSafeMethod(method)) return "reads";
  if (path === "graphql") {
    const document = fields.get("query");
    if (!mayMutate(document)) return "reads";
    const adds = ADDING_MUTATION.exec(document ?? "")?.[1];
    const sent = [...fields].map((field) => field.join("=")).sort();
    return adds ? once(otherWrite, "graphql", adds, fingerprint(sent.join(" "))) : repeatable(otherWrite, "graphql");
  }

  const [, name, project, rest] = IN_REPOSITORY.exec(path) ?? [];
  const named = name ?? project?.replace(/%2f/gi, "/");
  if (!named || !rest) return repeatable(otherWrite, method, path);
  const repository = THIS_REPOSITORY.test(named)
    ? repositoryOf(forge, call)
    : repositoryOf(forge, call, host ? `${host}/${named}` : named);
  const acts = inRepository(forge, repository, { ...request, path: rest }, call);
  return acts ?? repeatable(otherWrite, method, `${repository}/${rest}`);
}

function inRepository(
  forge: Forge,
  repository: string,
  { method, path, fields }: ApiRequest,
  call: Call,
): Outward[] | undefined {
  if (method === "POST" && (path === "pulls" || path === "merge_requests")) {
    const head = (fields.get("head") ?? fields.get("source_branch") ?? UNKNOWN).replace(/^[\w-]+:/, "");
    return openRequest(
      forge,
      repository,
      /^(?:\{branch\}|:branch)$/.test(head) ? call.scene.checkoutOf(call.folder).branch : head,
    );
  }
  if (method === "POST" && path === "issues") return openIssue(forge, repository, fields.get("title"));
  if (method === "POST" && path === "releases") return createRelease(forge, repository, fields.get("tag_name"));

  const [, noun, number, part = ""] = IN_THREAD.exec(path) ?? [];
  if (!noun || (isKnown(number) && !/^\d+$/.test(number))) return undefined;
  const thread = `${repository}#${number}`;
  const action = (verb: string): string => actionOn(forge, noun === "issues" ? "issue" : "request", verb);
  if (method === "PUT" && part === "merge") return once(action("merge"), thread);
  if (method !== "POST") return part ? undefined : repeatable(action("edit"), thread);
  if (part === "reviews")
    return fields.get("event") === "APPROVE"
      ? repeatable(action("review"), thread)
      : say(action("review"), thread, fields.get("body"));
  if (!/(?:^|\/)(?:comments|replies|notes|discussions)$/.test(part)) return undefined;
  // The same words may be said of another line, or in reply to another comment.
  const where = [
    part.includes("/") ? part : "",
    ...["path", "line", "position", "in_reply_to"].map((name) => fields.get(name)),
  ];
  return say(action("comment"), [thread, ...where].filter(Boolean).join(" "), fields.get("body"));
}
