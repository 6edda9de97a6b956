import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run, runTool, say } from "./project.mjs";

/** The Chromium on PATH. Without one, Playwright uses its own. */
export function systemChromium() {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")])
    .find((path) => existsSync(path));
}

export function launchOptions() {
  return { executablePath: systemChromium(), args: ["--disable-quic"] };
}

export async function installBrowser() {
  const { chromium } = await import("@playwright/test");
  if (systemChromium() || existsSync(chromium.executablePath())) return;
  say("Installing Chromium…");
  const canUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  if (canUseApt) {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", "chromium"], { env: { DEBIAN_FRONTEND: "noninteractive" }, quiet: true });
  } else {
    runTool("@playwright/test", "playwright", ["install", "chromium"]);
  }
}
