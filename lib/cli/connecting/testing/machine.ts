import { mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished, vi } from "vitest";
import { apiClient, TEST_ORIGIN } from "@/lib/api/testing/api-client";
import { ensureAdminToken } from "@/lib/auth/admin-token";
import { Repository } from "@/lib/importers/git/testing/repository";
import { VERSION } from "@/lib/version";
import { connectAgent } from "../connect-command";
import { doctorCommand } from "../doctor-command";

/** Turns this process into a Stemma in a scratch home, with a repository, a PATH of its own and the API in process. */
export function machine() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "stemma-machine-")));
  const repository = new Repository(home);
  repository.commit("Start");
  const write = (path, content, mode?) =>
    repository.write(path, typeof content === "string" ? content : JSON.stringify(content), mode);
  write("../stemma/package.json", { name: "stemma", version: VERSION });
  write("../bin/.keep", "");
  write("src/notes.txt", "");
  write("AGENT.md", "Never refund twice.\n");
  const script = write("../stemma/dist/cli/stemma.js", "");
  for (const name of ["git", "node"])
    symlinkSync(execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim(), join(home, "bin", name));

  const env = { HOME: home, PATH: join(home, "bin"), CLAUDE_CONFIG_DIR: "", CODEX_HOME: "", STEMMA_URL: TEST_ORIGIN };
  for (const [name, value] of Object.entries({ ...env, STEMMA_TOKEN: ensureAdminToken() })) vi.stubEnv(name, value);
  vi.stubGlobal("fetch", apiClient().fetch);
  const { argv } = process;
  process.argv = [process.execPath, script];
  onTestFinished(() => {
    process.argv = argv;
    vi.unstubAllEnvs();
    vi.unstubAllGlobals();
    rmSync(home, { recursive: true });
  });

  async function run(folder, command) {
    const lines: string[] = [];
    const note = (...words) => void lines.push(words.join(" "));
    const spies = [
      vi.spyOn(process, "cwd").mockReturnValue(resolve(repository.folder, folder)),
      vi.spyOn(console, "log").mockImplementation(note),
      vi.spyOn(console, "error").mockImplementation(note),
    ];
    try {
      await command();
      return { said: lines.join("\n"), code: process.exitCode ?? 0 };
    } finally {
      process.exitCode = undefined;
      for (const spy of spies) spy.mockRestore();
    }
  }
  const report = async (folder = ".") => JSON.parse((await run(folder, () => doctorCommand({ json: true }))).said);

  return {
    home,
    repository,
    script,
    write,
    report,
    path: (path) => resolve(repository.folder, path),
    connect: async (program, flags = {}, folder = ".") => (await run(folder, () => connectAgent(program, flags))).said,
    doctor: () => run(".", () => doctorCommand({})),
    async problems(folder = ".") {
      const { server, claudeCode, codex, git } = await report(folder);
      return [server, claudeCode, codex, git].flatMap(({ problems }) => problems);
    },

    /** What `claude plugin install` leaves. */
    installPlugin(options = {}) {
      const path = join(write("../stemma/plugin/run.sh", ""), "..");
      write("../.claude/plugins/known_marketplaces.json", { stemma: { source: { source: "directory", path } } });
      write("../.claude/settings.json", {
        enabledPlugins: { "stemma@stemma": true },
        pluginConfigs: { "stemma@stemma": { options } },
      });
      return path;
    },
  };
}
