// A throwaway PostgreSQL server on loopback, for tests and benchmarks.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const DEBIAN = "/usr/lib/postgresql";

/** The folder with PostgreSQL's server programs, if they are installed. */
export function postgresPrograms() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...versions.map((name) => join(DEBIAN, name, "bin"))];
  return folders.find((folder) => existsSync(join(folder, "initdb")));
}

/** PostgreSQL refuses to run as root. */
export function serverUser() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "postgres"]));
  return { uid: id("-u"), gid: id("-g") };
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export async function startPostgres({ under = tmpdir() } = {}) {
  const programs = postgresPrograms();
  if (!programs) throw new Error("PostgreSQL's server is not installed: there is no initdb on PATH.");
  const user = serverUser();
  const folder = mkdtempSync(join(under, "stemma-postgres-"));
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const run = (name, ...args) =>
    execFileSync(join(programs, name), ["-D", "data", ...args], { cwd: folder, stdio: "pipe", ...user });

  const password = randomBytes(16).toString("hex");
  writeFileSync(join(folder, "password"), password);
  run("initdb", "-U", "stemma", "-A", "scram-sha-256", "--pwfile=password", "-E", "UTF8", "--no-locale", "--no-sync");

  const port = await freePort();
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''`;
  const start = () => void run("pg_ctl", "start", "-w", "-l", "log", "-o", settings);
  /** Without a checkpoint, as in a power cut. */
  const crash = () => void run("pg_ctl", "stop", "-w", "-m", "immediate");
  start();

  function remove() {
    if (existsSync(join(folder, "data/postmaster.pid"))) crash();
    rmSync(folder, { recursive: true, force: true });
  }
  return { url: `postgres://stemma:${password}@127.0.0.1:${port}/postgres`, start, crash, remove };
}
