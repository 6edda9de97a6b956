import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A real repository in `home`, which sees none of the user's own settings or variables. */
export class Repository {
  readonly folder;
  readonly env;

  constructor(home, name = "shop") {
    this.folder = join(home, name);
    this.env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1", GIT_EDITOR: "true" };
    mkdirSync(this.folder, { recursive: true });
    this.git("init", "--quiet", "--initial-branch=main");
    this.git("config", "user.name", "Shop desk");
    this.git("config", "user.email", "desk@example.com");
  }

  git(...args) {
    return this.gitWith({}, ...args);
  }

  gitWith(env, ...args) {
    const options = { cwd: this.folder, env: { ...this.env, ...env }, encoding: "utf8", stdio: "pipe" } as const;
    return execFileSync("git", args, options).trim();
  }

  commit(message, env = {}) {
    this.gitWith(env, "commit", "--allow-empty", "--quiet", "--message", message);
    return this.git("rev-parse", "HEAD");
  }

  message(revision = "HEAD") {
    return this.git("log", "-1", "--format=%B", revision);
  }

  write(path, content, mode = 0o644) {
    const file = join(this.folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode });
    return file;
  }
}
