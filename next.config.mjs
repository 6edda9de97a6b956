/** @type {import("next").NextConfig} */
const config = {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  serverExternalPackages: ["better-sqlite3", "@prisma/adapter-better-sqlite3", "@prisma/adapter-pg", "pg"],
  // `npm test` runs tsc. Running it here too would double the wait of a first start.
  typescript: { ignoreBuildErrors: true },
};

export default config;
