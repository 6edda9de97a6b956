import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { inProject } from "./lib/project.mjs";

const read = (...path) => readFileSync(inProject(...path), "utf8");
const { stemma } = parse(read("compose.yaml")).services;

const pages = readdirSync(inProject("docs")).filter((name) => name.endsWith(".md"));
const documented = new Set(
  pages.flatMap((page) => read("docs", page).match(/\b(STEMMA_\w+|DATABASE_URL|PORT)\b/g) ?? []),
);

test("compose.yaml passes on every documented setting", () => {
  expect([...documented]).toEqual(expect.arrayContaining(["PORT", "STEMMA_OIDC_ISSUER", "STEMMA_WEBHOOK_URL"]));
  expect(stemma.env_file).toBe(".env");
  // `environment` overrides that file, so a setting that is named there must be given its effect in another way.
  const lost = [...documented].filter(
    (name) => name in stemma.environment && !JSON.stringify(stemma).includes(`\${${name}:`),
  );
  expect(lost).toEqual([]);
});

test("no setting moves the server away from the container's port or volume", () => {
  const { PORT, STEMMA_HOST, STEMMA_DATA_DIR } = stemma.environment;
  expect(STEMMA_HOST).toBe("0.0.0.0");
  expect(stemma.ports).toEqual([`\${STEMMA_HOST:-127.0.0.1}:\${PORT:-3000}:${PORT}`]);
  expect(stemma.volumes).toEqual([`\${STEMMA_DATA_DIR:-keys}:${STEMMA_DATA_DIR}`]);
});
