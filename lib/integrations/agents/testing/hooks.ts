import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, vi } from "vitest";
import { apiClient, TEST_ORIGIN } from "@/lib/api/testing/api-client";
import { ensureAdminToken } from "@/lib/auth/admin-token";
import { serverTransport } from "@/lib/cli/server-transport";
import { importPaths } from "@/lib/importers/node/import-paths";
import { lineageIn } from "@/lib/importers/testing/import";
import { jsonl } from "@/lib/importers/testing/read";
import { importSession } from "../catch-up";
import { runHook } from "../hook";
import { parseHookInput } from "../input";

export const IDENTITY = "# Shop agent\r\n\r\n  Never refund twice. \t€ 🧾\n\n";

/** Fires one program's hooks at the scratch store, for transcripts in a scratch folder. Imports run in this process. */
export function hooksOf(program, defaults = {}) {
  const api = apiClient();
  const stamped = new Set();
  let underWay = Promise.resolve();
  let clock = 0;

  const connect = () => serverTransport({ address: { url: TEST_ORIGIN, token: hooks.token } });
  const catchUp = {
    now: (transcript) => importSession(transcript, connect()),
    soon: (transcript) => void (underWay = underWay.then(() => catchUp.now(transcript)).catch(() => undefined)),
    settled: () => underWay,
  };

  const hooks = {
    api,
    folder: "",
    cwd: "",
    identityFile: "",
    token: "",
    settled: catchUp.settled,
    pathOf: (script) => join(hooks.folder, "history", script.path),
    serverIs: (state) =>
      vi.stubGlobal("fetch", state === "up" ? api.fetch : () => Promise.reject(new Error("refused"))),
    importAll: () => importPaths([join(hooks.folder, "history")], connect(), { all: true }),
    held: async (script) => lineageIn(api, (await api.get(`/incarnations/${script.id}`)).lineageId),

    /** A record is stamped when it is first saved, as it is in a live session. */
    save(...scripts) {
      while (Date.now() <= clock + 1);
      clock = Date.now();
      for (const script of scripts) {
        for (const record of script.records) {
          if (stamped.size === stamped.add(record.uuid ?? record).size) continue;
          record.timestamp = new Date(clock).toISOString();
          if (record.payload?.timestamp) record.payload.timestamp = record.timestamp;
        }
        mkdirSync(dirname(hooks.pathOf(script)), { recursive: true });
        writeFileSync(hooks.pathOf(script), jsonl(script.records));
      }
      while (Date.now() <= clock);
    },

    async fire(script, event, fields = {}, options = {}) {
      const common = { session_id: script.id, transcript_path: hooks.pathOf(script), cwd: hooks.cwd };
      const input = parseHookInput({ ...common, hook_event_name: event, ...fields });
      const { identityFile } = hooks;
      const output = await runHook(input, { program, connect, catchUp, identityFile, ...defaults, ...options });
      clock = Date.now();
      const { additionalContext: context, permissionDecisionReason: denial } = output.hookSpecificOutput ?? {};
      return { context, denial, warning: output.systemMessage };
    },
  };

  beforeEach(() => {
    hooks.folder = realpathSync(mkdtempSync(join(tmpdir(), "stemma-hook-")));
    hooks.cwd = join(hooks.folder, "shop");
    hooks.identityFile = join(hooks.folder, "agent.md");
    writeFileSync(hooks.identityFile, IDENTITY);
    hooks.token = ensureAdminToken();
    hooks.serverIs("up");
  });
  afterEach(async () => {
    await underWay;
    vi.unstubAllGlobals();
    rmSync(hooks.folder, { recursive: true });
  });
  return hooks;
}
