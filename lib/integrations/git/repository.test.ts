import { spawnSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { git } from "./repository";

vi.mock("node:child_process");

test("an error from a sandbox does not count if git ran to its end", () => {
  const error = new Error("spawnSync git EPERM");
  vi.mocked(spawnSync).mockReturnValueOnce({ error, status: 0, stdout: "main\n", stderr: "" } as never);
  expect(git(".", "branch")).toBe("main");
  vi.mocked(spawnSync).mockReturnValueOnce({ error, status: null } as never);
  expect(() => git(".", "branch")).toThrow(/could not be run.*EPERM/);
});
