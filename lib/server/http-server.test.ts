import { expect, test } from "vitest";
import { listen } from "./http-server";

/** A server that has begun one answer and not finished it. */
async function midAnswer(contentType) {
  let response;
  const http = await listen("127.0.0.1", 0, (_, held) => {
    response = held.setHeader("content-type", contentType);
    response.write("begun");
  });
  const url = `http://127.0.0.1:${http.port}`;
  const answer = await fetch(url);
  return { http, url, response, text: answer.text().catch(() => "cut off") };
}

const FOR_EVER = 3600_000;

test("draining finishes an answer under way, and takes no new connection", async () => {
  const { http, url, response, text } = await midAnswer("text/plain");
  const drained = http.drain(FOR_EVER);
  await expect(fetch(url)).rejects.toMatchObject({ cause: { code: "ECONNREFUSED" } });
  response.end(" and finished");
  await drained;
  expect(await text).toBe("begun and finished");
});

test("draining does not wait for a live feed", async () => {
  const { http, text } = await midAnswer("text/event-stream");
  await http.drain(FOR_EVER);
  expect(await text).toBe("cut off");
});

test("draining gives up on an answer when the grace period ends", async () => {
  const { http, text } = await midAnswer("text/plain");
  await http.drain(10);
  expect(await text).toBe("cut off");
});
