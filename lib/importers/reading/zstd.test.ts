import { expect, test } from "vitest";
import { fromBlob, unpack } from "./unpack";

/** 500 lines of {"act":"make"}, from `zstd -19`. */
const COMPRESSED = Buffer.from("KLUv/QRovQAAeHsiYWN0IjoibWFrZSJ9CgEAOi39rAPw5w/q", "base64");
const TEXT = '{"act":"make"}\n'.repeat(500);
const SKIPPABLE = Buffer.from([0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 7, 7]);

/** A frame whose blocks each repeat one byte `length` times. */
function runs(windowLog, count, length) {
  const blocks = Buffer.alloc(4 * count, " ");
  for (let at = 0; at < count; at++) blocks.writeUIntLE(length * 8 + 2 + Number(at === count - 1), 4 * at, 3);
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) * 8]), blocks]);
}

async function unpacked(...parts) {
  const result = { text: "", error: undefined };
  await unpack(fromBlob("a.zst", new Blob(parts), 0), {
    async file(_, chunks) {
      for await (const chunk of chunks) result.text += Buffer.from(chunk).toString();
    },
    failed: (_, error) => (result.error = error.message),
    progress: () => undefined,
  });
  return result;
}

test("frames follow one another, and skippable ones are passed over", async () => {
  expect(await unpacked(SKIPPABLE, COMPRESSED, runs(10, 2, 3), COMPRESSED)).toEqual({ text: `${TEXT}      ${TEXT}` });
});

test("what comes before a cut still counts", async () => {
  expect(await unpacked(COMPRESSED, COMPRESSED.subarray(0, 20))).toEqual({
    text: TEXT,
    error: "unexpected end of file",
  });
});

test("a file is refused once its start shows that it unpacks past the limit", async () => {
  const { text, error } = await unpacked(runs(17, 100_000, 2 ** 17));
  expect(error).toMatch(/more than 2 GiB/);
  expect(text.length).toBeLessThan(2 ** 26);
});

test("a frame that declares a size past the limit is refused unread", async () => {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x80, 0, 1, 0, 0, 0x80]);
  expect(await unpacked(header, runs(10, 2, 3).subarray(6))).toEqual({
    text: "",
    error: expect.stringMatching(/more than 2 GiB/),
  });
});

test("a frame that asks for too much memory is refused unread, in any place", async () => {
  expect(await unpacked(COMPRESSED, runs(30, 1, 1))).toEqual({
    text: TEXT,
    error: expect.stringMatching(/too much memory/),
  });
});
