import { maskSecrets } from "../../recording/secrets";
import { UNKNOWN } from "../words";
import { GITHUB, GITLAB } from "./forge";
import { apiRequest } from "./forge-api";
import { addressIn, fieldsIn, isLoopback, isSafeMethod, mayMutate } from "./request";
import { type Call, fingerprint, once, type Outward, repeatable, type Rule } from "./rule";

type Request = { method: string; url: string; body: string; headers: string[]; fields?: Map<string, string> };

/** Addresses where a POST asks a question, signs in or sets something running. */
const POSTED_AGAIN =
  /(?:^|[/_:.-])(?:search|query|graphql|rpc|jsonrpc|mcp|token|oauth2?|auth|login|signin|sessions?|completions|embeddings|generate|validate|preview|render|purge|refresh|restart|trigger|dispatches|builds?|deploys?)(?:$|[/_:.-])/i;
/** A webhook's address is its password. */
const KEY_IN_PATH = /[\w:-]{24,}/g;
const SEARCHED_FOR_SECRETS = 4000;
const MOST_ADDRESSES = 20;

function actsOf(call: Call, { method, url, body, headers, fields = fieldsIn(body) }: Request): Outward[] {
  if (isSafeMethod(method) || isLoopback(url)) return [];
  const { host, port, path, query } = addressIn(url);
  const forge = host === "api.github.com" ? GITHUB : host === GITLAB.host && path.startsWith("/api/") && GITLAB;
  if (forge) {
    const acts = apiRequest(forge, call, { host: forge.host, method, path, fields });
    return acts === "reads" ? [] : acts;
  }
  if (path.endsWith("/graphql") && !mayMutate(fields.get("query"))) return [];

  const action = /^(?:POST|PUT|PATCH|DELETE)$/.test(method) ? `http.${method.toLowerCase()}` : "http.write";
  const address = host + port + path.replace(KEY_IN_PATH, "…");
  const start = body.slice(0, SEARCHED_FOR_SECRETS);
  // Even a digest of a password would help to guess it.
  if (method !== "POST" || body === "" || POSTED_AGAIN.test(path) || maskSecrets(start) !== start)
    return repeatable(action, address);
  // A client succeeds even when the server refuses, so a request with a corrected header is a new one.
  const sent = headers.filter((header) => !/: ?basic /i.test(header)).map((header) => header.replaceAll(UNKNOWN, "?"));
  const acts = once(action, address, fingerprint([path + query, body, ...sent.sort()].join(" ")));
  return acts.map((act) => ({ ...act, unseenOutcome: !call.invocation.conditional }));
}

const CURL_DATA = "-d --data --data-ascii --data-binary --json";
const CURL_FIELDS = "-F --form --data-urlencode";
const CURL_TEXT = "--data-raw --form-string";

function curl(call: Call): Outward[] {
  const { options, operands, scene, invocation } = call;
  if (options.has("--unix-socket --abstract-unix-socket")) return [];
  const parts = [
    ...options.all(CURL_DATA).map((data) => (data.startsWith("@") ? scene.fileOf(invocation, data.slice(1)) : data)),
    ...options.all(CURL_FIELDS).map((field) => (/^[^=]*(?:@|=[@<])/.test(field) ? UNKNOWN : field)),
    ...options.all(CURL_TEXT),
  ];
  const implied = options.has("-T --upload-file")
    ? "PUT"
    : parts.length > 0 && !options.has("-G --get")
      ? "POST"
      : "GET";
  const method = (options.get("-X --request") ?? implied).toUpperCase();
  const request = { method, body: parts.join("&"), headers: options.all("-H --header") };
  const words = [...operands, ...options.all("--url")];
  // Beside an address, any other word is more likely to be the value of an option that is not listed here.
  const addresses = words.filter((word) => word.includes("://") || isLoopback(word));
  return (addresses.length > 0 ? addresses : words.slice(-1))
    .slice(0, MOST_ADDRESSES)
    .flatMap((url) => actsOf(call, { ...request, url }));
}

function wget(call: Call): Outward[] {
  const { options, operands, scene, invocation } = call;
  const file = options.get("--post-file --body-file");
  const body = (file === undefined ? options.get("--post-data --body-data") : scene.fileOf(invocation, file)) ?? "";
  const method = (options.get("--method") ?? (options.has("--post-data --post-file") ? "POST" : "GET")).toUpperCase();
  return actsOf(call, { method, url: operands.at(-1) ?? UNKNOWN, body, headers: options.all("--header") });
}

function httpie(call: Call): Outward[] {
  const { options, operands, invocation } = call;
  const given = /^(?:get|head|options|post|put|patch|delete)$/i.test(operands[0] ?? "") ? operands[0] : undefined;
  const [url = UNKNOWN, ...items] = operands.slice(given ? 1 : 0);
  // `:3000/path` is short for localhost.
  if (url.startsWith(":")) return [];
  const fields = new Map<string, string>();
  const others: string[] = [];
  for (const item of items) {
    const [start = "", name = "", separator] = /^([^:=@]*)(==|:?=@|:?=|@|:)/.exec(item) ?? [];
    if (separator === ":" || separator === "==") others.push(item);
    else fields.set(name, !separator || separator.endsWith("@") ? UNKNOWN : item.slice(start.length));
  }
  const raw = options.get("--raw") ?? invocation.input;
  const body =
    raw ||
    [...fields]
      .map((field) => field.join("="))
      .sort()
      .join("&");
  const method = given?.toUpperCase() ?? (body ? "POST" : "GET");
  return actsOf(call, { method, url, body, headers: others, fields: raw ? undefined : fields });
}

export const HTTP_RULES: Rule[] = [
  {
    programs: "curl",
    valued: `${CURL_DATA} ${CURL_FIELDS} ${CURL_TEXT} -X --request -H --header -T --upload-file --url -o --output -u --user
      -A --user-agent -b --cookie -c --cookie-jar -e --referer -w --write-out -m --max-time --connect-timeout --retry
      --retry-delay -x --proxy -D --dump-header -E --cert --key --cacert -K --config -r --range -C --resolve
      --oauth2-bearer --unix-socket --abstract-unix-socket`,
    acts: curl,
  },
  {
    programs: "wget",
    valued: `--post-data --post-file --body-data --body-file --method --header -O --output-document -o -P -T --timeout -t
      --tries -U --user-agent --user --password`,
    acts: wget,
  },
  {
    programs: "http https xh xhs",
    valued:
      "-a --auth -A --auth-type -o --output -p --print --raw --session --timeout --verify --proxy --pretty -s --style",
    harmless: "--offline",
    acts: httpie,
  },
];
