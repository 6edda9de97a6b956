import { maskPasswordArguments } from "./password-arguments";

export const MASK = "[masked]";

/** Keys that their issuers mark with a prefix, and other shapes that are secret wherever they stand. */
const KNOWN_SHAPES = new RegExp(
  [
    /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[^]*?(?:-----END [A-Z ]*-----|$)/,
    /\b(?:sk|rk|pk)[-_](?:ant|proj|live|test|svcacct|or)[-_][\w-]{8,}/,
    /\b(?:sk-|xai-|gsk_|hf_|npm_|pypi-|whsec_|lsv2_|dop_v1_|shpat_)[\w-]{20,}/,
    /\b(?:gh[pousr]_|github_pat_|glpat-)[\w-]{16,}/,
    /\bstemma_[a-z]+_[\w-]{20,}/,
    /\b(?:xox[a-z]|xapp)-[\w-]{10,}/,
    /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    /\b(?:AIza|ya29\.)[\w-]{30,}/,
    /\bSG\.[\w-]{16,}\.[\w-]{16,}/,
    /\beyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?/,
    /(?<=hooks\.slack\.com\/services\/)[\w/]{16,}/,
    /(?<=\.com\/api\/webhooks\/\d{1,25}\/)[\w-]{16,}/,
    /(?<=\/IncomingWebhook\/)[\w/-]{16,}/,
  ]
    .map((shape) => shape.source)
    .join("|"),
  "g",
);

const SECRET_NAME =
  "(?:secret|token|passw(?:or)?d|passphrase|credentials?|(?:api|access|private|secret|account|signing)[_-]?key|[_-]key|[_-]pass|[_-]pwd)";
const VALUE = `(?:\\\\?"[^"]{1,500}"|'[^']{1,500}'|["']?[^\\s"'&;,]{4,})`;

/** Values that are secret because of what stands before them. The first group is kept. */
const BY_CONTEXT = [
  new RegExp(`(${SECRET_NAME}\\\\?["']?\\s{0,3}[=:]\\s{0,3})${VALUE}`, "gi"),
  new RegExp(`(--[\\w-]{0,30}${SECRET_NAME}\\s)(?!-)${VALUE}`, "gi"),
  new RegExp(
    `(\\s--?(?:password|passwd|pass|pwd?|(?:src|dest|new)?(?:store|key)pass|requirepass)[ =])(?!-)${VALUE}`,
    "gi",
  ),
  new RegExp(`(\\bconfig(?:ure)? set \\S{0,100}${SECRET_NAME} )${VALUE}`, "gi"),
  /(\b(?:IDENTIFIED (?:WITH \w+ )?BY|(?:USER|ROLE) \S{1,100} (?:\w+ ){0,4}PASSWORD) )'[^']{1,500}'/gi,
  // What is piped to a program that reads a password.
  /(\b(?:echo|printf) (?:-n |["']?%s(?:\\n)?["']? )?)(?:"[^"]{1,200}"|'[^']{1,200}'|[^\s|]{1,200})(?= ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^|;&\n]{1,200}--(?:password-stdin|with-token)))/g,
  /(\bBearer\s{1,3})[\w.~+/=-]{8,}/gi,
  /(\bAuthorization["']?:\s{0,3}["']?(?:Basic|Token)\s{1,3})[\w.~+/=-]{8,}/gi,
  /(\bCookie:\s{0,3})[^\n"']{8,}/gi,
  /(:\/\/[^\s/:@]{0,100}:)[^\s/]{1,200}(?=@)/g,
  /([?&](?:key|sig|signature|x-amz-signature)=)[^\s&"']{8,}/gi,
];

/** Replaces keys, tokens and passwords. It goes by their shape and context, so it cannot find every secret. */
export function maskSecrets(text: string): string {
  const known = maskPasswordArguments(text.replace(KNOWN_SHAPES, MASK), MASK);
  return BY_CONTEXT.reduce((masked, shape) => masked.replace(shape, `$1${MASK}`), known);
}
