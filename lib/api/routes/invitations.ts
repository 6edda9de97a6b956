import {
  acceptanceSchema,
  invitationKeySchema,
  invitationLinkSchema,
  invitationSchema,
  inviteeSchema,
  newInvitationSchema,
} from "@/lib/api/schemas/people";
import { acceptInvitation, describeInvitee, invite, listInvitations, withdrawInvitation } from "@/lib/auth/invitations";
import { endpoint } from "../frame/endpoint";
import { pageOf, pageQuery } from "../frame/paging";

export const invitationEndpoints = [
  endpoint({
    method: "POST",
    path: "/invitations",
    summary: "Invite a person, and get the link to send them",
    access: "admin",
    storeWide: true,
    body: newInvitationSchema,
    answers: { 201: invitationLinkSchema },
    handle: async ({ caller, request, body }) => ({ status: 201, body: await invite(caller, request.headers, body) }),
  }),
  endpoint({
    method: "GET",
    path: "/invitations",
    summary: "List the invitations and password resets that are not yet used",
    access: "admin",
    storeWide: true,
    query: pageQuery,
    answers: { 200: pageOf(invitationSchema) },
    handle: async ({ caller, query }) => ({ status: 200, body: await listInvitations(caller, query) }),
  }),
  endpoint({
    method: "DELETE",
    path: "/invitations/{id}",
    summary: "Withdraw an invitation",
    access: "admin",
    storeWide: true,
    answers: { 204: null },
    async handle({ caller, params }) {
      await withdrawInvitation(caller, params.id);
      return { status: 204 };
    },
  }),
  endpoint({
    method: "POST",
    path: "/invitations/preview",
    summary: "Who an invitation's link is for",
    access: "public",
    acceptsSecrets: true,
    body: invitationKeySchema,
    answers: { 200: inviteeSchema },
    async handle({ request, body }) {
      return { status: 200, body: await describeInvitee(request.headers, body.invitation) };
    },
  }),
  endpoint({
    method: "POST",
    path: "/invitations/accept",
    summary: "Choose a name and a password, and sign in",
    access: "public",
    acceptsSecrets: true,
    body: acceptanceSchema,
    answers: { 204: null },
    handle: async ({ request, body }) => ({ status: 204, headers: await acceptInvitation(request.headers, body) }),
  }),
];
