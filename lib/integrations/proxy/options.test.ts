import { afterEach, expect, test, vi } from "vitest";
import { gateOptions, listenAddress, serverPlace } from "./options";

afterEach(() => void vi.unstubAllEnvs());

const url = "http://127.0.0.1/mcp";

test.each([
  [() => serverPlace([], {}), "Name the MCP server"],
  [() => serverPlace(["bank"], { url }), "not both"],
  [() => serverPlace([], { url: "localhost:3100" }), "--url must be an address"],
  [() => serverPlace([], { url: "http://me:hunter2@127.0.0.1" }), "--url must hold no credentials"],
  [() => serverPlace(["bank"], { headerEnv: ["A=B"] }), "is for a server at --url"],
  [() => serverPlace([], { url, headerEnv: ["Authorization=Bearer hunter2"] }), "the name of a variable"],
  [() => serverPlace([], { url, headerEnv: ["Authorization=hunter2"] }), "names for Authorization is not set"],
  [() => gateOptions({ approvalWait: "30" }), "'--fleet' is required"],
  [() => gateOptions({ fleet: "f", approvalWait: "1m" }), "'--approval-wait' must be a whole number"],
  [() => gateOptions({ fleet: "f", approvalWait: "1", conversation: "" }), "'--conversation' must have at least"],
  [() => listenAddress("70000"), "--listen must be a port"],
  [() => listenAddress("0.0.0.0:3100"), "Set STEMMA_PROXY_TOKEN"],
])("a bad option is refused, and no secret is quoted (%#)", (read, words) => {
  expect(read).toThrow(words);
  expect(read).not.toThrow("hunter2");
});

test("a port alone is on loopback, and a token opens other addresses", () => {
  expect(listenAddress("3100")).toEqual({ hostname: "127.0.0.1", port: 3100 });
  expect(listenAddress("[::1]:3100").hostname).toBe("[::1]");
  vi.stubEnv("STEMMA_PROXY_TOKEN", "0123456789abcdef");
  expect(listenAddress("0.0.0.0:3100")).toEqual({ hostname: "0.0.0.0", port: 3100, token: "0123456789abcdef" });
});

test("each run has a conversation of its own", () => {
  const [one, other] = [1, 2].map(() => gateOptions({ fleet: "f", approvalWait: "0" }).conversation);
  expect(one).not.toBe(other);
});
