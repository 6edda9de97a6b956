import { createHash, generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const CLIENT = { id: "stemma", secret: "provider-client-secret" };
const newKeys = () => generateKeyPairSync("rsa", { modulusLength: 2048 });
const encode = (value: unknown) => Buffer.from(JSON.stringify(value)).toString("base64url");

/** An OpenID provider on loopback. It checks the client and PKCE, and signs in whoever `next.claims` describes. */
export async function startOidcProvider() {
  const keys = newKeys();
  const grants = new Map<string, URLSearchParams>();
  const next = { claims: {} as Record<string, unknown>, signWithAnotherKey: false, wantsBasic: false, silent: false };

  function tokens(form: URLSearchParams, authorization: string | undefined) {
    const grant = grants.get(form.get("code") ?? "");
    grants.delete(form.get("code") ?? "");
    const challenge = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    const valid =
      grant?.get("code_challenge") === challenge &&
      grant.get("redirect_uri") === form.get("redirect_uri") &&
      (next.wantsBasic
        ? authorization === `Basic ${btoa(`${CLIENT.id}:${CLIENT.secret}`)}`
        : form.get("client_secret") === CLIENT.secret);
    if (!valid) return undefined;
    const iat = Math.floor(Date.now() / 1000);
    const claims = { iss: issuer, aud: CLIENT.id, iat, exp: iat + 600, nonce: grant.get("nonce"), ...next.claims };
    const signed = `${encode({ alg: "RS256", kid: "1" })}.${encode(claims)}`;
    const { privateKey } = next.signWithAnotherKey ? newKeys() : keys;
    const signature = sign("sha256", Buffer.from(signed), privateKey).toString("base64url");
    return { token_type: "Bearer", access_token: randomUUID(), id_token: `${signed}.${signature}` };
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "/", issuer);
    if (next.silent) return;
    if (pathname === "/authorize") {
      const code = randomUUID();
      grants.set(code, searchParams);
      const answer = new URLSearchParams({ code, state: searchParams.get("state") ?? "" });
      return response.writeHead(302, { location: `${searchParams.get("redirect_uri")}?${answer}` }).end();
    }
    const body = {
      "/.well-known/openid-configuration": {
        issuer,
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        jwks_uri: `${issuer}/keys`,
        id_token_signing_alg_values_supported: ["RS256"],
      },
      "/keys": { keys: [{ ...keys.publicKey.export({ format: "jwk" }), kid: "1", alg: "RS256" }] },
      "/token": tokens(new URLSearchParams(await text(request)), request.headers.authorization),
    }[pathname];
    response.writeHead(body ? 200 : 400, { "content-type": "application/json" });
    response.end(JSON.stringify(body ?? { error: "invalid_grant" }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    next,
    env: { STEMMA_OIDC_ISSUER: issuer, STEMMA_OIDC_CLIENT_ID: CLIENT.id, STEMMA_OIDC_CLIENT_SECRET: CLIENT.secret },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
