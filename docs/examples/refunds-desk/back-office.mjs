// Stand-ins for a payment provider and a warehouse. Each does what it is told, as often as it is told.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const inDeskFolder = (name) => join(process.env.DESK_FOLDER ?? ".", name);

function books(name, prefix) {
  const file = inDeskFolder(`${name}.jsonl`);
  const entries = () => (existsSync(file) ? readFileSync(file, "utf8").trim().split("\n").map(JSON.parse) : []);
  return {
    entries,
    record(target, what) {
      const receipt = `${what} (${prefix}-${entries().length + 1}).`;
      appendFileSync(file, `${JSON.stringify({ target, receipt })}\n`);
      return receipt;
    },
    lookUp(target) {
      const found = entries().find((entry) => entry.target === target);
      return found ? { outcome: "happened", receipt: found.receipt } : { outcome: "absent" };
    },
  };
}

export const bank = books("bank", "payment");
export const warehouse = books("warehouse", "parcel");
