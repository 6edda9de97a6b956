import type { Smtp } from "@/lib/notice-settings";
import { type Failure, type Send, TIMEOUT_MS } from "./channel";
import { wordingOf } from "./wording";

type Letter = { to: string | string[]; subject: string; text: string; messageId?: string };

/** Sends plain text, and answers with why it failed, or null. */
export async function sendMail({ url, from }: Smtp, letter: Letter): Promise<Failure | null> {
  const { createTransport } = await import(/* turbopackIgnore: true */ "nodemailer");
  const address = new URL(url);
  const timeout = String(TIMEOUT_MS);
  // A password must not go out in the clear because someone on the way hid the offer of TLS.
  const defaults = {
    connectionTimeout: timeout,
    greetingTimeout: timeout,
    socketTimeout: timeout,
    requireTLS: String(address.username !== ""),
  };
  for (const [name, value] of Object.entries(defaults))
    if (!address.searchParams.has(name)) address.searchParams.set(name, value);
  try {
    await createTransport(address.href).sendMail({ ...letter, from, headers: { "auto-submitted": "auto-generated" } });
    return null;
  } catch (error) {
    // Only the code is kept, since an error's message may quote an address.
    const { responseCode, code } = error as { responseCode?: number; code?: string };
    return { why: responseCode ? `SMTP ${responseCode}` : (code ?? "no connection") };
  }
}

export function toMail({ to, ...smtp }: Smtp & { to: string[] }): Send {
  return (message, id) => {
    const { heading, lines, url } = wordingOf(message);
    const messageId = `<${id}@${new URL(url).hostname}>`;
    return sendMail(smtp, { to, subject: heading, text: [heading, "", ...lines, "", url, ""].join("\n"), messageId });
  };
}
