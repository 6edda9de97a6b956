import { whoami } from "@/lib/auth/authenticate";
import { whoamiSchema } from "@/lib/contract/schema/people";
import { type Endpoint, endpoint } from "@/lib/http/endpoint";
import { tokenEndpoints } from "./tokens";

export const peopleEndpoints: Endpoint[] = [
  endpoint({
    method: "GET",
    path: "/whoami",
    summary: "The caller's role and name, and an agent's own ids",
    access: "signed-in",
    answers: { 200: whoamiSchema },
    handle: async ({ caller }) => ({ status: 200, body: await whoami(caller) }),
  }),
  ...tokenEndpoints,
];
