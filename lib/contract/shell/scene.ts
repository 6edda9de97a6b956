import { Options } from "./options";
import type { Checkout, Place } from "./place";
import type { Invocation } from "./walk";
import { isKnown, resolvePath, UNKNOWN } from "./words";

/** One command can name a large file many times. */
const MOST_READ = 2_000_000;
const NOWHERE = { repository: UNKNOWN, branch: UNKNOWN };
const NAMES_BRANCH = /^(?:branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref --short HEAD)$/;

/** A place as the command has left it so far: the files that it wrote and the branches that it switched to. */
export class Scene {
  private readonly written = new Map<string, string>();
  private readonly checkouts = new Map<string, Checkout | undefined>();
  /** By checkout, so that a switch holds in its other folders too. */
  private readonly switched = new Map<string, string>();
  private filesChanged = false;
  private commitChanged = false;
  private charactersRead = 0;

  constructor(private readonly place: Place) {}

  read(path: string): string {
    const isOnDisk = isKnown(path) && !this.filesChanged && !path.startsWith("/dev/");
    if (this.charactersRead > MOST_READ) return UNKNOWN;
    const text = this.written.get(path) ?? (isOnDisk ? this.place.read?.(path) : undefined) ?? UNKNOWN;
    this.charactersRead += text.length;
    return text;
  }

  hadFile(path: string): boolean {
    return isKnown(path) && this.place.read?.(path) !== undefined;
  }

  /** The text of a file that a program is given, where `-` is its input. */
  fileOf({ scope, input }: Invocation, name: string): string {
    return name === "-" || name === "/dev/stdin" ? input : this.read(resolvePath(scope.folder, name));
  }

  write(path: string, text: string): void {
    this.commitChanged = true;
    if (isKnown(path)) this.written.set(path, text);
    else this.changeFiles();
  }

  /** Something ran that may have changed any file. */
  changeFiles(): void {
    this.filesChanged = this.commitChanged = true;
    this.written.clear();
  }

  changeCommit(): void {
    this.commitChanged = true;
  }

  commitOf(folder: string): string {
    return (isKnown(folder) && !this.commitChanged && this.place.cleanCommitOf?.(folder)) || UNKNOWN;
  }

  checkoutOf(folder: string): { repository: string; branch: string } {
    const found = this.find(folder);
    if (!found) return NOWHERE;
    return { repository: found.repository, branch: this.switched.get(keyOf(found)) ?? found.branch ?? UNKNOWN };
  }

  switchTo(folder: string, branch: string): void {
    const found = this.find(folder);
    if (found) this.switched.set(keyOf(found), branch);
  }

  addWorktree(from: string, folder: string, branch: string): void {
    if (isKnown(folder)) this.checkouts.set(folder, { repository: this.checkoutOf(from).repository, branch });
  }

  /** What the few programs that agents use to make an argument would print. */
  outputOf(invocation: Invocation): string {
    const { program, args, scope } = invocation;
    switch (program) {
      case "cat":
        return args.length > 1 ? UNKNOWN : this.fileOf(invocation, args[0] ?? "-");
      case "echo":
        return new Options(args.slice(0, 1)).has("-n -e -E") ? UNKNOWN : `${args.join(" ")}\n`;
      case "printf":
        return printed(args);
      case "pwd":
        return `${scope.folder}\n`;
      case "git":
        return NAMES_BRANCH.test(args.join(" ")) ? `${this.checkoutOf(scope.folder).branch}\n` : UNKNOWN;
      default:
        return UNKNOWN;
    }
  }

  private find(folder: string): Checkout | undefined {
    if (isKnown(folder) && !this.checkouts.has(folder)) this.checkouts.set(folder, this.place.checkoutOf(folder));
    return this.checkouts.get(folder);
  }
}

const keyOf = ({ repository, branch }: Checkout): string => `${repository} ${branch}`;

function printed([format = "", ...values]: string[]): string {
  const text = format.replaceAll("\\n", "\n");
  if (values.length === 0) return /[%\\]/.test(text) ? UNKNOWN : text;
  return /^%s\n?$/.test(text) ? values.map((value) => value + text.slice(2)).join("") : UNKNOWN;
}
