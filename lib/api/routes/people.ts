import { invitationLinkSchema, personSchema, roleChangeSchema } from "@/lib/api/schemas/people";
import { resetPassword } from "@/lib/auth/invitations";
import { changeRole, listPeople, removePerson } from "@/lib/auth/people";
import { endpoint } from "../frame/endpoint";
import { pageOf, pageQuery } from "../frame/paging";
import { invitationEndpoints } from "./invitations";
import { sessionEndpoints } from "./session";
import { tokenEndpoints } from "./tokens";

export const peopleEndpoints = [
  ...sessionEndpoints,
  ...tokenEndpoints,
  ...invitationEndpoints,
  endpoint({
    method: "GET",
    path: "/people",
    summary: "List the people who have accounts, by email address",
    access: "admin",
    storeWide: true,
    query: pageQuery,
    answers: { 200: pageOf(personSchema) },
    handle: async ({ caller, query }) => ({ status: 200, body: await listPeople(caller, query) }),
  }),
  endpoint({
    method: "PATCH",
    path: "/people/{id}",
    summary: "Change a person's role",
    access: "admin",
    storeWide: true,
    body: roleChangeSchema,
    answers: { 200: personSchema },
    handle: async ({ caller, params, body }) => ({ status: 200, body: await changeRole(caller, params.id, body.role) }),
  }),
  endpoint({
    method: "DELETE",
    path: "/people/{id}",
    summary: "Remove a person, and sign them out",
    access: "admin",
    storeWide: true,
    answers: { 204: null },
    async handle({ caller, params }) {
      await removePerson(caller, params.id);
      return { status: 204 };
    },
  }),
  endpoint({
    method: "POST",
    path: "/people/{id}/password-reset",
    summary: "Get a link with which a person chooses a new password",
    access: "admin",
    storeWide: true,
    answers: { 201: invitationLinkSchema },
    async handle({ caller, request, params }) {
      return { status: 201, body: await resetPassword(caller, request.headers, params.id) };
    },
  }),
];
