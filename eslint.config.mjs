import nextVitals from "eslint-config-next/core-web-vitals";
import nextTypescript from "eslint-config-next/typescript";
import { defineConfig, globalIgnores } from "eslint/config";

const TESTS = ["**/*.test.ts", "**/*.test-d.ts", "**/testing/**", "e2e/**"];
const FRAMEWORK = "^(next|react|react-dom)(/|$)";
const DATABASE = "^(@prisma/|pg$|better-sqlite3$)";
const PAGES = "^(@/|(\\.\\./)+)(app|components)/";
const layers = (...names) => `^(@/lib/|(\\.\\./)+)(${names.join("|")})(/|$)`;

/** Imports point one way: app, api, cli -> service -> store -> contract. */
function mayNotImport(files, patterns) {
  const message = "Imports point one way; see docs/architecture.md.";
  return {
    files,
    ignores: TESTS,
    rules: {
      "@typescript-eslint/no-restricted-imports": [
        "error",
        { patterns: patterns.map((entry) => ({ message, ...(typeof entry === "string" ? { regex: entry } : entry) })) },
      ],
    },
  };
}

const PURE = ["lib/contract/**", "lib/layout/**"];
/** Its schemas are left out: they say what goes over the wire, and anyone but the contract may import them. */
const API = "api(?!/schemas/)";
const SERVER = ["store", "service", "auth", API, "cli"];
const ABOVE_STORE = [
  "service",
  "auth",
  API,
  "cli",
  "client",
  "runtimes",
  "integrations",
  "importers",
  "exporters",
  "drills",
];

export default defineConfig([
  globalIgnores(["**/.next/", "dist/", "lib/store/generated/", "next-env.d.ts", "test-results/", "playwright-report/"]),
  ...nextVitals,
  ...nextTypescript,
  {
    settings: { react: { version: "19" } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "@typescript-eslint/no-non-null-assertion": "error",
      "@typescript-eslint/consistent-type-imports": "error",
    },
  },
  {
    files: ["**/*.ts", "**/*.tsx"],
    ignores: TESTS,
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  { files: TESTS, rules: { "react-hooks/rules-of-hooks": "off" } },
  mayNotImport(["lib/**"], [PAGES, DATABASE]),
  mayNotImport(["lib/contract/**"], [PAGES, DATABASE, FRAMEWORK, "^node:", layers("store", "api", ...ABOVE_STORE)]),
  mayNotImport(["lib/layout/**"], [PAGES, DATABASE, FRAMEWORK, "^node:", layers("store", ...ABOVE_STORE)]),
  mayNotImport(["lib/store/**"], [PAGES, FRAMEWORK, layers(...ABOVE_STORE)]),
  mayNotImport(["lib/service/**"], [PAGES, DATABASE, FRAMEWORK, layers(API, "cli", "client", "integrations")]),
  mayNotImport(["lib/runtimes/**"], [PAGES, DATABASE, FRAMEWORK, layers(...SERVER)]),
  mayNotImport(["lib/client/**"], [PAGES, DATABASE, FRAMEWORK, layers(...SERVER, "runtimes")]),
  // The transport is typed from the API's definitions. Only their types may come along.
  mayNotImport(["lib/client/routes.ts"], [{ regex: ".", allowTypeImports: true }]),
  mayNotImport(["app/**", "lib/cli/**", "lib/api/**"], [DATABASE, layers("store")]),
  mayNotImport(["lib/api/schemas/**"], ["^(?!zod$|\\./|@/lib/(contract|layout)/)"]),
  mayNotImport(
    ["components/**"],
    [DATABASE, "^@/app/", `^@/lib/${API}`, { regex: layers("store", "service", "auth"), allowTypeImports: true }],
  ),
  {
    files: PURE,
    ignores: TESTS,
    rules: {
      "no-restricted-globals": ["error", "process", "crypto", "fetch", "performance", "Buffer", "setTimeout"],
      "no-restricted-properties": [
        "error",
        { object: "Date", property: "now" },
        { object: "Math", property: "random" },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "NewExpression[callee.name='Date'][arguments.length=0]", message: "Take the time as an argument." },
      ],
    },
  },
]);
