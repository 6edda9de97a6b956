import { UNKNOWN } from "./words";

/** Each subshell copies the variables, so their number is limited. */
const MOST_VARIABLES = 64;

/** What one shell knows: its folder, and the variables that the command itself has set. */
export class Scope {
  constructor(
    public folder: string,
    private readonly variables = new Map<string, string>(),
  ) {}

  get(name: string): string | undefined {
    return name === "PWD" ? this.folder : this.variables.get(name);
  }

  set(name: string, value: string): void {
    if (this.variables.has(name) || this.variables.size < MOST_VARIABLES) this.variables.set(name, value);
  }

  /** Takes `NAME=value`. A name alone loses its value. */
  assign(setting: string): void {
    const equals = setting.indexOf("=");
    if (equals < 0) this.set(setting, UNKNOWN);
    else this.set(setting.slice(0, equals), setting.slice(equals + 1));
  }

  /** The settings in capitals, which are the ones that programs read. */
  get environment(): string[] {
    const settings = [...this.variables].filter(([name]) => /^(?!HOME$|OLDPWD$)[A-Z]/.test(name));
    return settings.map((setting) => setting.join("=")).sort();
  }

  copy(): Scope {
    return new Scope(this.folder, new Map(this.variables));
  }

  /** After a branch that may or may not have run, whatever it changed is unknown. */
  doubt(branch: Scope): void {
    if (branch.folder !== this.folder) this.folder = UNKNOWN;
    for (const [name, value] of branch.variables) if (value !== this.variables.get(name)) this.set(name, UNKNOWN);
  }
}
