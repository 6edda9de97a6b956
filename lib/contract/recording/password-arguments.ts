// `-p` is a password to one program and a port to the next, so each is known by its name.

const QUOTED = String.raw`\\?"[^"]*"|'[^']*'`;
const WORD = String.raw`(?:${QUOTED}|\\.|[^\s"'|;&])+|["']\S+`;
/** The rest of a quoted `user:password`, which may hold spaces and the shell's own signs. */
const REST_OF_QUOTE = String.raw`(?<=\s'[^\s']{1,100})[^']+(?=')|(?<=\s"[^\s"]{1,100})[^"]+(?=")`;
const REST_OF_COMMAND = String.raw`(?:${QUOTED}|\\\r?\n|[^|;&\n])*`;

const option = (names: string): string => String.raw`\s(?:${names})(?:=|[ \t]+(?!-)|(?![\s=]))`;
const attached = (name: string): string => String.raw`\s${name}`;
const afterUser = (names: string, separator: string): string =>
  String.raw`\s(?:${names})[= ]?["']?[^\s${separator}]{0,100}${separator}(?!//)`;
const afterWords = (start: string, count: number): string => String.raw`${start}(?: +-\S+)*(?: +[^\s-]\S*){${count}} +`;

/** Programs, and what stands before a password among their arguments. */
const SPELLINGS: [programs: string, before: string][] = [
  ["mysql\\w*|mariadb(?:-\\w+)?|7z[az]?|rar|unrar", attached("-p")],
  ["sshpass", String.raw`^sshpass(?: +-[^p]\S*)* +-p *`],
  ["(?:docker|podman|nerdctl|buildah|skopeo|oras|crane auth|registry|az|acr|cf|oc) login", option("-p")],
  ["mongo(?:sh|dump|restore|export|import|stat|top|files)?|cqlsh|cypher-shell|rabbitmqadmin", option("-p")],
  ["(?:redis|valkey|keydb)-(?:cli|benchmark)", String.raw`${option("-a")}|\s(?:AUTH|auth|requirepass) +`],
  ["sqlcmd|bcp|osql|isql|zip|unzip|ipmitool|mosquitto_(?:pub|sub|rr)", option("-P")],
  ["ldap(?:search|add|modify|delete|passwd|whoami)", option("-w")],
  ["ssh-keygen", option("-N|-P")],
  ["security (?:\\w+-keychain|add-\\w+-password|import)", option("-[pwP]")],
  ["gh secret set", option("-b|--body")],
  ["openssl", String.raw`[\s"']pass:|\s-k +`],
  ["curl", afterUser("-[a-zA-Z]{0,5}u|-U|--user|--proxy-user", ":")],
  ["https?|xh", afterUser("-a|--auth", ":")],
  ["smbclient|rpcclient", afterUser("-U|--user", "%")],
  ["lftp", afterUser("-u", ",")],
  ["sqlplus|expdp|impdp", String.raw`^\w+(?: +-\S+)* +["']?\w+/`],
  [
    "htpasswd",
    `${afterWords(String.raw`^htpasswd(?= -\w*n) -\w*b\w*`, 1)}|${afterWords(String.raw`^htpasswd -\w*b\w*`, 2)}`,
  ],
  ["rabbitmqctl", afterWords(" (?:add_user|change_password)", 1)],
  ["mysqladmin", " password +"],
];

const command = (programs: string): string => String.raw`(?<![\w-])(?:${programs})(?:\.exe)?(?=[ \t])`;
const ANY_PROGRAM = new RegExp(command(SPELLINGS.map(([programs]) => programs).join("|")));
/** A container is often named after the program that it runs. */
const NO_PORTS = String.raw`(?![\d.]+:[\d:]+(?:\s|$))`;
const RULES = SPELLINGS.map(([programs, before]) => ({
  invocation: new RegExp(command(programs) + REST_OF_COMMAND, "g"),
  password: new RegExp(`(${before})${NO_PORTS}(?:${REST_OF_QUOTE}|${WORD})`, "g"),
}));

export function maskPasswordArguments(text: string, mask: string): string {
  if (!ANY_PROGRAM.test(text)) return text;
  return RULES.reduce(
    (masked, { invocation, password }) => masked.replace(invocation, (one) => one.replace(password, `$1${mask}`)),
    text,
  );
}
