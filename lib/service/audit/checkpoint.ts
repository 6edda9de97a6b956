import { createPrivateKey, createPublicKey, generateKeyPairSync, sign, verify, type KeyObject } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { dataDir } from "@/lib/environment";
import { canonical } from "@/lib/contract/digest";
import type { Claim } from "@/lib/contract/events/verify";
import type { Checkpoint, LogHead } from "@/lib/contract/schema/audit";

export const defaultKeyFile = (): string => join(dataDir(), "checkpoint-key.pem");

const publicKeyOf = (key: KeyObject): string => createPublicKey(key).export({ format: "jwk" }).x ?? "";

function readKey(file: string): KeyObject {
  try {
    const key = createPrivateKey(readFileSync(file));
    if (key.asymmetricKeyType === "ed25519") return key;
  } catch {
    // Reported below, in words that say what is needed.
  }
  throw new Error(`${file} is not an Ed25519 private key in PEM. Name another file, and a key is made there.`);
}

/** The public half of this installation's key, if it has made one. */
export function ownPublicKey(): string | null {
  return existsSync(defaultKeyFile()) ? publicKeyOf(readKey(defaultKeyFile())) : null;
}

/** Signs with the key in `keyFile`, which is made on first use. */
export function signCheckpoint(heads: LogHead[], keyFile: string): Checkpoint {
  if (!existsSync(keyFile)) {
    const pem = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
    mkdirSync(dirname(keyFile), { recursive: true, mode: 0o700 });
    writeFileSync(keyFile, pem, { mode: 0o600, flag: "wx" });
  }
  const key = readKey(keyFile);
  const signed = { v: 1 as const, createdAt: new Date().toISOString(), heads, publicKey: publicKeyOf(key) };
  return { ...signed, signature: sign(null, Buffer.from(canonical(signed)), key).toString("base64url") };
}

function isSigned({ signature, ...signed }: Checkpoint): boolean {
  try {
    const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x: signed.publicKey } });
    return verify(null, Buffer.from(canonical(signed)), key, Buffer.from(signature, "base64url"));
  } catch {
    return false;
  }
}

/** What a checkpoint vouches for. Anyone can sign one, so it proves who made it only with `trustedKey`. */
export function claimsOf(checkpoint: Checkpoint, trustedKey: string | null): Claim[] {
  if (!isSigned(checkpoint))
    throw new Error("The checkpoint's signature does not match: it was altered after it was made.");
  if (trustedKey && trustedKey !== checkpoint.publicKey) {
    throw new Error(
      `The checkpoint was signed by ${checkpoint.publicKey}, not by ${trustedKey}. If you trust that key, pass it with --public-key.`,
    );
  }
  return checkpoint.heads.map((head) => ({ ...head, by: "the checkpoint" }));
}
