import { fileURLToPath } from "node:url";

/** @type {import("next").NextConfig} */
const config = {
  agentRules: false,
  experimental: { agentUpgrade: false },
  poweredByHeader: false,
  devIndicators: false,
  // Stemma has no pictures to resize, so the route that does it stays off.
  images: { unoptimized: true },
  // Otherwise a lock file in a folder above would be taken for the project's.
  turbopack: { root: fileURLToPath(new URL(".", import.meta.url)) },
  // A page cannot set a cookie, so a route serves the sign-in link.
  rewrites: () => ({
    beforeFiles: [{ source: "/sign-in", has: [{ type: "query", key: "token" }], destination: "/sign-in/link" }],
  }),
  // `npm test` runs tsc. Running it here too would double the wait of a first start.
  typescript: { ignoreBuildErrors: true },
};

export default config;
