import { Options } from "./options";
import { baseName, UNKNOWN } from "./words";

/** A program that runs the command in its arguments. */
type Wrapper = {
  valued?: string;
  /** How many operands stand before the command. */
  skips?: number;
  /** Options with which it runs nothing. */
  idle?: string;
  /** Options whose value is the folder to run in. */
  folder?: string;
  /** Options whose value is a script to run. */
  script?: string;
  /** It may install or write something of its own. */
  acts?: boolean;
};

const FETCHER: Wrapper = { valued: "-p --package -c --call -w --workspace", script: "-c --call", acts: true };
const PYTHON_FETCHER: Wrapper = { valued: "--from --with --spec -p --python --group --extra --env-file", acts: true };

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    builtin: {},
    command: { idle: "-v -V" },
    doas: { valued: "-u -C" },
    env: { valued: "-u --unset -C --chdir -S --split-string", folder: "-C --chdir", script: "-S --split-string" },
    exec: { valued: "-a" },
    gtimeout: { valued: "-k --kill-after -s --signal", skips: 1 },
    nice: { valued: "-n --adjustment" },
    nohup: { acts: true },
    setsid: {},
    stdbuf: { valued: "-i -o -e" },
    sudo: { valued: "-u --user -g --group -p --prompt -C -D --chdir", folder: "-D --chdir", idle: "-l -e --edit" },
    time: { valued: "-f --format -o --output", acts: true },
    timeout: { valued: "-k --kill-after -s --signal", skips: 1 },
    xargs: { valued: "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs" },

    npx: FETCHER,
    pnpx: FETCHER,
    bunx: FETCHER,
    "bun x": FETCHER,
    "npm exec": FETCHER,
    "pnpm dlx": FETCHER,
    "pnpm exec": FETCHER,
    "yarn dlx": FETCHER,
    "yarn exec": FETCHER,
    corepack: { acts: true },
    "cross-env": {},
    "bundle exec": { acts: true },
    uvx: PYTHON_FETCHER,
    "uv run": PYTHON_FETCHER,
    "pipx run": PYTHON_FETCHER,
    "poetry run": { acts: true },
    "python -m": { acts: true },
    "python3 -m": { acts: true },
  }),
);

const RUNS_IN_WORKSPACES = /^(?:npm|pnpm|yarn)$/;
const WORKSPACE = "-w --workspace -F --filter";
const DIRECTORY = "-C --dir --cwd";

const SHELLS = new Set(["bash", "sh", "zsh", "dash", "ksh"]);
const SETTING = /^[A-Za-z_]\w*=/;

/** What a wrapper runs: words or a script, and with which folder and settings. */
export type Wrapped = { words: string[]; script?: string; folder?: string; settings: string[]; acts?: boolean };

/** `vercel@latest`, `/usr/bin/git` and `gh.exe` are known by their plain names. */
export const programIn = (word: string): string => baseName(word).replace(/(?<=.)@[^@]*$|\.(?:exe|cmd)$/, "");

export function unwrap(program: string, args: string[], input: string): Wrapped | undefined {
  if (program === "eval") return { words: [], script: args.join(" "), settings: [] };
  if (program === "cargo" && args[0]?.startsWith("+")) return { words: [program, ...args.slice(1)], settings: [] };
  if (SHELLS.has(program)) return scriptOfShell(args, input);

  const own = RUNS_IN_WORKSPACES.test(program)
    ? new Options(args, `${WORKSPACE} ${DIRECTORY}`, { leadingOnly: true })
    : undefined;
  const [command, ...afterCommand] = own?.operands ?? args;
  const withCommand = WRAPPERS.get(`${program} ${command}`);
  const wrapper = withCommand ?? WRAPPERS.get(program);
  if (!wrapper) return undefined;
  const { valued, skips = 0, idle = "", folder = "", script = "", acts } = wrapper;
  const options = new Options(withCommand ? afterCommand : args, valued, { leadingOnly: true });
  const operands = options.operands.slice(skips);
  const start = operands.findIndex((word) => !SETTING.test(word));
  if (options.has(idle) || (start < 0 && !options.has(script))) return undefined;
  const words = operands.slice(start);
  return {
    words: program === "xargs" ? filledByXargs(words, options) : words,
    script: options.get(script),
    folder:
      own?.has(`${WORKSPACE} -r --recursive`) || options.has(WORKSPACE)
        ? UNKNOWN
        : (own?.get(DIRECTORY) ?? options.get(folder)),
    settings: operands.slice(0, start),
    acts,
  };
}

function scriptOfShell(args: string[], input: string): Wrapped | undefined {
  const options = new Options(args, "-o -O --rcfile --init-file", { leadingOnly: true });
  const readsInput = (options.operands.length === 0 || options.has("-s")) && input !== "";
  const script = options.has("-c") ? options.operands[0] : readsInput ? input : undefined;
  return script === undefined || options.has("-n") ? undefined : { words: [], script, settings: [] };
}

function filledByXargs(words: string[], options: Options): string[] {
  const placeholder = options.get("-I -J --replace") ?? (options.has("-i --replace") ? "{}" : undefined);
  return placeholder ? words.map((word) => word.replaceAll(placeholder, UNKNOWN)) : [...words, UNKNOWN];
}
