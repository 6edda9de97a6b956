import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { environmentWith, STEMMA } from "../../e2e/support/command";
import { atMostTimes, memoryOf, percentile, type Result, type Server, startServer, timed, under } from "./harness";
import { writeHistory } from "./histories/claude-code";

const MEGABYTES = Number(process.env.BENCH_IMPORT_MB ?? 1000);
const SAMPLE_INTERVAL_MS = 250;

type Run = { time: number; commandMemory: number; serverMemory: number; inboxTimes: number[] };

export default async function importing(): Promise<Result[]> {
  const scratch = mkdtempSync(join(tmpdir(), "stemma-transcripts-"));
  try {
    const [small, large] = [join(scratch, "small"), join(scratch, "large")];
    writeHistory(small, MEGABYTES / 10);
    writeHistory(large, MEGABYTES);
    const [tenth] = await importTwice(small);
    const parsing = await timed(() => splitAndParse(large));
    const [first, again] = await importTwice(large);

    const what = `importing ${MEGABYTES.toLocaleString("en-GB")} MB`;
    return [
      atMostTimes(5, { what, value: first.time, against: "splitting and JSON.parse", baseline: parsing }),
      atMostTimes(12, { what, value: first.time, against: "a tenth of it", baseline: tenth.time }),
      atMostTimes(0.05, {
        what: `${what} again, unchanged`,
        value: again.time,
        against: "the first time",
        baseline: first.time,
      }),
      under(500, { what: `${what}: the command's memory`, value: first.commandMemory, unit: "MB" }),
      under(500, { what: `${what}: the server's memory`, value: first.serverMemory, unit: "MB" }),
      under(250, {
        what: `${what}: the inbox meanwhile, 95th percentile`,
        value: percentile(first.inboxTimes, 95),
        unit: "ms",
      }),
    ];
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export async function splitAndParse(folder: string): Promise<void> {
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".jsonl"),
  )) {
    let rest = "";
    for await (const text of createReadStream(join(folder, name), { encoding: "utf8", highWaterMark: 256 * 1024 })) {
      const lines = `${rest}${text}`.split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) JSON.parse(line);
    }
  }
}

export async function importTwice(folder: string): Promise<[Run, Run]> {
  const server = await startServer();
  try {
    await server.api.get("/reviews?status=open&brief=true&limit=25");
    return [await watchImport(server, folder), await watchImport(server, folder)];
  } finally {
    await server.stop();
  }
}

/** Runs the command as a user would, and meanwhile samples memory and asks for the inbox. */
async function watchImport(server: Server, folder: string): Promise<Run> {
  const run: Run = { time: 0, commandMemory: 0, serverMemory: 0, inboxTimes: [] };
  const env = environmentWith(server.env);
  const command = spawn(process.execPath, [STEMMA, "import", folder], { env, stdio: ["ignore", "ignore", "inherit"] });
  const finished = timed(() => once(command, "exit")).then((time) => (run.time = time));
  for (await sleep(SAMPLE_INTERVAL_MS); !run.time; await sleep(SAMPLE_INTERVAL_MS)) {
    run.commandMemory = Math.max(run.commandMemory, memoryOf(command.pid ?? 0));
    run.serverMemory = Math.max(run.serverMemory, memoryOf(server.pid));
    run.inboxTimes.push(await timed(() => server.api.get("/reviews?status=open&brief=true&limit=25")));
  }
  await finished;
  if (command.exitCode !== 0) throw new Error(`The import of ${folder} failed.`);
  return run;
}
