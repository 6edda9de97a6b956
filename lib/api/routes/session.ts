import { passwordChangeSchema, signInSchema, whoamiSchema } from "@/lib/api/schemas/people";
import { whoami } from "@/lib/auth/authenticate";
import { settingCookies } from "@/lib/auth/cookies";
import { changePassword } from "@/lib/auth/passwords";
import { signIn, signOut } from "@/lib/auth/sessions";
import { endpoint } from "../frame/endpoint";

export const sessionEndpoints = [
  endpoint({
    method: "GET",
    path: "/whoami",
    summary: "The caller's role and name, and an agent's own ids",
    access: "signed-in",
    answers: { 200: whoamiSchema },
    handle: async ({ caller }) => ({ status: 200, body: await whoami(caller) }),
  }),
  endpoint({
    method: "POST",
    path: "/session",
    summary: "Sign a browser in, with a password or a token",
    access: "public",
    acceptsSecrets: true,
    body: signInSchema,
    answers: { 204: null },
    handle: async ({ request, body }) => ({ status: 204, headers: await signIn(request.headers, body) }),
  }),
  endpoint({
    method: "DELETE",
    path: "/session",
    summary: "Sign this browser out",
    access: "public",
    answers: { 204: null },
    handle: async ({ request }) => ({ status: 204, headers: await signOut(request.headers) }),
  }),
  endpoint({
    method: "POST",
    path: "/session/password",
    summary: "Change your own password, and sign your other browsers out",
    access: "viewer",
    body: passwordChangeSchema,
    answers: { 204: null },
    async handle({ caller, request, body }) {
      return { status: 204, headers: settingCookies(await changePassword(caller, request.headers, body)) };
    },
  }),
];
