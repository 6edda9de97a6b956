import { removeDemo } from "@/lib/service/demo";
import { endpoint } from "../frame/endpoint";

export const demoEndpoints = [
  endpoint({
    method: "DELETE",
    path: "/demo",
    summary: "Remove the demo from the lists and from search",
    access: "admin",
    storeWide: true,
    answers: { 204: null },
    async handle({ caller }) {
      await removeDemo(caller);
      return { status: 204 };
    },
  }),
];
