import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { dataDir } from "@/lib/environment";
import { newSecret, TOKEN_PREFIX } from "./secrets";

const MIN_LENGTH = 16;

function tokenFile(): string {
  return join(dataDir(), "admin-token");
}

/** STEMMA_ADMIN_TOKEN, or else the token that a server left in the data folder. */
export function findAdminToken(): string | null {
  const given = process.env.STEMMA_ADMIN_TOKEN?.trim();
  if (given) return given;
  try {
    return readFileSync(tokenFile(), "utf8").trim() || null;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return null;
    throw error;
  }
}

/** The admin token, made on first start and kept where only this user can read it. */
export function ensureAdminToken(): string {
  const token = findAdminToken() ?? writeNewToken();
  if (token.length < MIN_LENGTH || !/^[!-~]+$/.test(token)) {
    const source = process.env.STEMMA_ADMIN_TOKEN ? "STEMMA_ADMIN_TOKEN" : tokenFile();
    throw new Error(
      `${source} must be at least ${MIN_LENGTH} ASCII characters, without spaces. Remove it, and Stemma makes a token.`,
    );
  }
  return token;
}

/** Linking is atomic and never overwrites, so servers that start together agree on one token. */
function writeNewToken(): string {
  const file = tokenFile();
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${newSecret(TOKEN_PREFIX)}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    rmSync(draft);
  }
  return readFileSync(file, "utf8").trim();
}
