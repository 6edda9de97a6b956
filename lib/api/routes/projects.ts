import { z } from "zod";
import { text } from "@/lib/contract/schema/primitives";
import { listContributions, listProjects, listSessions } from "@/lib/service/projects/views";
import { endpoint } from "../frame/endpoint";
import { pageOf, pageQuery } from "../frame/paging";
import { contributionSchema, projectSchema, projectSessionSchema } from "../schemas/projects";

export const projectsEndpoints = [
  endpoint({
    method: "GET",
    path: "/projects",
    summary: "The observed fleets, latest first",
    access: "viewer",
    query: pageQuery.pick({ limit: true }),
    answers: { 200: z.object({ items: z.array(projectSchema), more: z.boolean() }) },
    handle: async ({ caller, query }) => ({ status: 200, body: await listProjects(caller, query.limit) }),
  }),

  endpoint({
    method: "GET",
    path: "/fleets/{id}/sessions",
    summary: "A project's lineages by their latest record, with what each was asked and what it shipped",
    access: "viewer",
    query: pageQuery,
    answers: { 200: pageOf(projectSessionSchema) },
    handle: async ({ caller, params, query }) => ({ status: 200, body: await listSessions(caller, params.id, query) }),
  }),

  endpoint({
    method: "GET",
    path: "/fleets/{id}/work",
    summary: "The acts of a project on one file, commit, branch or pull request, oldest first",
    access: "viewer",
    query: pageQuery.extend({ on: text.describe("A path, a hash, a branch, or a pull request's number or address.") }),
    answers: { 200: pageOf(contributionSchema) },
    handle: async ({ caller, params, query }) => ({
      status: 200,
      body: await listContributions(caller, params.id, query),
    }),
  }),
];
