import { expect, test } from "vitest";
import { endpoints } from "@/lib/api/routes";
import { apiClient } from "../testing/api-client";

const { body: document, text } = await apiClient({ token: null }).send("GET", "/openapi.json");

test("describes every route once, under an id of its own", () => {
  const operations = Object.values(document.paths).flatMap((methods) => Object.values(methods));
  expect(document.openapi).toBe("3.1.0");
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(endpoints.length + 1);
});

test("every reference leads to a schema", () => {
  const referred = [...text.matchAll(/"\$ref":"([^"]*)"/g)].map(([, reference]) => reference);
  const defined = Object.keys(document.components.schemas).map((name) => `#/components/schemas/${name}`);
  expect(new Set(referred)).toEqual(new Set(defined));
});

test("takes fields, limits and access from the endpoint", () => {
  const { post, get } = document.paths["/tokens"];
  expect(post.requestBody.content["application/json"].schema).toMatchObject({
    required: ["name", "role"],
    additionalProperties: false,
    properties: { role: { enum: ["viewer", "operator", "reviewer", "admin"] } },
  });
  expect(get.parameters).toContainEqual(
    expect.objectContaining({ name: "limit", required: false, schema: expect.objectContaining({ maximum: 1000 }) }),
  );
  expect(document.paths["/health"].get.security).toEqual([]);
});

test("a list in the query is one parameter with commas", () => {
  const parameters = Object.values(document.paths).flatMap(({ get }) => get?.parameters ?? []);
  const lists = parameters.filter(({ schema }) => schema.type === "array");
  expect(new Set(lists.map(({ explode }) => explode))).toEqual(new Set([false]));
});

test("an answer may gain fields", () => {
  const { Incarnation, CommitAuthor } = document.components.schemas;
  expect(Incarnation).toHaveProperty("properties");
  expect(Incarnation).not.toHaveProperty("additionalProperties");
  expect(CommitAuthor.properties.incarnation).toEqual({
    $ref: "#/components/schemas/Incarnation",
    description: "As it is now.",
  });
});
