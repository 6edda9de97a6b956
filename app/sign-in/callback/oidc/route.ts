import { finishOidc } from "@/lib/auth/oidc";
import { follow } from "../../step";

export function GET(request: Request): Promise<Response> {
  return follow("/", () => finishOidc(request));
}
