import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import type { Verification } from "../../contract/schema/audit";
import { counted } from "../../contract/words";
import { eraseCommand } from "../erase-command";

type VerifyOptions = { checkpoint?: string; publicKey?: string; partial?: boolean; json?: boolean };

const sizeOf = ({ events, lineages, fleets }: Verification): string =>
  `${counted(events, "event")} in ${counted(lineages, "lineage")}${fleets > 0 ? ` and ${counted(fleets, "fleet")}` : ""}`;

/** Closes PostgreSQL's pool afterwards, which would keep the process alive. */
function onStore<A extends unknown[]>(action: (...args: A) => Promise<void>): (...args: A) => Promise<void> {
  return (...args) =>
    action(...args).finally(async () => (await import("../../service/audit/maintenance")).closeDatabase());
}

async function verify(file: string | undefined, options: VerifyOptions): Promise<void> {
  const { describeFault } = await import("../../contract/events/verify");
  const { claimsOf, ownPublicKey } = await import("../../service/audit/checkpoint");
  const { verifyStore } = await import("../../service/audit/verify");
  const { readCheckpoint, verifyFile } = await import("../verify-file");

  const checkpoint = options.checkpoint ? await readCheckpoint(options.checkpoint) : null;
  const claims = checkpoint ? claimsOf(checkpoint, options.publicKey ?? ownPublicKey()) : [];
  const { heads, ...verification } = await (file
    ? verifyFile(file, claims, options.partial ?? false)
    : verifyStore(claims));
  if (!verification.ok) process.exitCode = 1;

  if (options.json) return console.log(JSON.stringify(verification, null, 2));
  if (!verification.ok) {
    const inTables = verification.faults.every(({ seq, line }) => seq === null && line === null);
    const verdict = inTables ? "The log verifies, but what was read from it is damaged." : "The log does not verify.";
    return console.log([verdict, ...verification.faults.map(describeFault)].join("\n"));
  }
  console.log(
    `The log verifies: ${sizeOf(verification)}${verification.erased > 0 ? `, ${verification.erased} erased on the record` : ""}.`,
  );
  console.log(
    checkpoint
      ? `It agrees with the checkpoint of ${checkpoint.createdAt}, signed by ${checkpoint.publicKey}.`
      : "Without --checkpoint, a log that was cut short or rewritten as a whole would pass too.",
  );
}

async function checkpoint({ output, key }: { output?: string; key?: string }): Promise<void> {
  const { describeFault } = await import("../../contract/events/verify");
  const { defaultKeyFile, signCheckpoint } = await import("../../service/audit/checkpoint");
  if (output && existsSync(output))
    throw new Error(
      `${output} exists, and a checkpoint never overwrites: an old one shows a rollback. Choose another name.`,
    );
  const verified = await (await import("../../service/audit/verify")).verifyStore();
  if (verified.faults[0])
    throw new Error(`The store does not verify, so its log was not signed. ${describeFault(verified.faults[0])}`);

  const keyFile = key ?? defaultKeyFile();
  if (!existsSync(keyFile)) console.error(`Making a new signing key in ${keyFile}.`);
  const signed = signCheckpoint(verified.heads, keyFile);
  const text = JSON.stringify(signed, null, 2);
  if (output) await writeFile(output, `${text}\n`);
  else console.log(text);
  console.error(
    `Signed ${sizeOf(verified)} with the key ${signed.publicKey}. Keep both where this store's admins cannot change them.`,
  );
}

async function rebuild(lineage: string | undefined): Promise<void> {
  const { rebuilt, refused } = await (await import("../../service/audit/maintenance")).rebuildStore(lineage);
  console.log(`Rebuilt the read tables of ${counted(rebuilt, "lineage")}.`);
  if (refused.length > 0)
    throw new Error([`${counted(refused.length, "lineage was", "lineages were")} left alone.`, ...refused].join("\n"));
}

async function backup(target: string): Promise<void> {
  const { file, verified } = await (await import("../../service/audit/maintenance")).backUpStore(target);
  console.log(`Copied and verified ${sizeOf(verified)}: ${file}`);
}

export function addAuditCommands(program: Command): void {
  program
    .command("verify")
    .description("check the hash chains of the store, an export or a backup, without a server")
    .argument("[file]", "an export or a backup (default: the store)")
    .option("--checkpoint <file>", "also detect a log that was cut short, rewritten or rolled back")
    .option("--public-key <key>", "the key that must have signed it (default: this installation's, if it has one)")
    .option("--partial", "the export need not hold every lineage of the checkpoint")
    .option("--json", "print the result as JSON")
    .action(onStore(verify));
  program
    .command("checkpoint")
    .description("verify the store and sign the head of every log, to keep elsewhere")
    .option("-o, --output <file>", "write it to a new file (default: standard output)")
    .option("--key <file>", "an Ed25519 key in PEM, made if it is missing (default: in the data folder)")
    .action(onStore(checkpoint));
  program
    .command("rebuild")
    .description("remake the read tables from the log")
    .argument("[lineage]", "only this one, or fleet/<id> for a fleet's own log")
    .action(onStore(rebuild));
  program
    .command("backup")
    .description("copy a SQLite store safely, even while it runs")
    .argument("<file>", "a new file, or a folder")
    .action(backup);
  program
    .command("erase")
    .description("erase events' text, a text or a creditor for good, on the record")
    .argument("<lineage>", "its id, or fleet/<id>")
    .argument("[events...]", "their numbers in the log")
    .option("--all", "every event of the lineage")
    .option("--text <text>", "only this, wherever it occurs; may be repeated", (text, texts: string[] = []) => [
      ...texts,
      text,
    ])
    .option("--creditor <creditor>", "their promises, acts and name; with fleet/<id>, in all its conversations")
    .option("--dry-run", "list each field that would change, and erase nothing")
    .option("--reason <text>", "why; this is kept, so do not repeat what is erased")
    .action(eraseCommand);
}
