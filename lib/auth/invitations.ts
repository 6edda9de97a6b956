import { randomUUID } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import type { StaffCaller } from "@/lib/contract/caller";
import { Refusal } from "@/lib/contract/refusal";
import type { Page } from "@/lib/api/schemas/lineage";
import type { Acceptance, Invitation, InvitationLink, Invitee, NewInvitation } from "@/lib/api/schemas/people";
import { sendMail } from "@/lib/integrations/notices/mail";
import { noticeSettings } from "@/lib/notice-settings";
import type { PageRequest } from "@/lib/store/lists/keyset";
import { findPerson, redeemInvitation } from "@/lib/store/people/accounts";
import { deleteInvitation, findOpenInvitation, pageOfInvitations, putInvitation } from "@/lib/store/people/invitations";
import { requireStoreAdmin } from "./admission";
import { requirePerson } from "./people";
import { countStranger, forgetPasswordAttempts } from "./rate-limits";
import { hashSecret, INVITATION_PREFIX, newSecret } from "./secrets";
import { signIn } from "./sessions";
import { clientAddress, siteOrigin } from "./site";

const LIFETIME_MS = 7 * 24 * 3600_000;
const SPENT = "This link has been used, has expired or was withdrawn. Ask an admin for a new one.";

export async function invite(caller: StaffCaller, headers: Headers, request: NewInvitation): Promise<InvitationLink> {
  requireStoreAdmin(caller, "invite people");
  if (await findPerson({ email: request.email })) {
    throw new Refusal(
      "duplicate-id",
      `${request.email} already has an account. Change its role, or reset its password.`,
    );
  }
  const { smtp } = noticeSettings();
  if (request.mail && !smtp)
    throw new Refusal(
      "invalid-request",
      "mail: the server has no STEMMA_SMTP_URL. Leave it out, and pass the link on yourself.",
    );
  const issued = await issue(caller, headers, request);
  if (!request.mail || !smtp) return issued;

  // It skips the outbox, which would have to keep the link's secret.
  const text = `${issued.createdBy} has invited you to Stemma, with the role ${issued.role}.\n\nChoose a password here. The link works once, for seven days:\n\n${issued.link}\n`;
  const failure = await sendMail(smtp, { to: issued.email, subject: "Your invitation to Stemma", text });
  return { ...issued, mailed: !failure, mailFailure: failure?.why ?? null };
}

/** A forgotten password is replaced through a link from an admin. */
export async function resetPassword(caller: StaffCaller, headers: Headers, personId: string): Promise<InvitationLink> {
  requireStoreAdmin(caller, "reset passwords");
  return issue(caller, headers, await requirePerson(personId));
}

async function issue(caller: StaffCaller, headers: Headers, { email, role }: NewInvitation): Promise<InvitationLink> {
  const secret = newSecret(INVITATION_PREFIX);
  const invitation = {
    id: randomUUID(),
    email,
    role,
    createdAt: new Date().toISOString(),
    createdBy: caller.actor.name,
    expiresAt: new Date(Date.now() + LIFETIME_MS).toISOString(),
  };
  await putInvitation(invitation, hashSecret(secret));
  // Browsers do not send what follows "#", so the secret reaches no proxy's log.
  return { ...invitation, link: `${siteOrigin(headers)}/invitation#${secret}`, mailed: false, mailFailure: null };
}

export async function listInvitations(caller: StaffCaller, query: PageRequest): Promise<Page<Invitation>> {
  requireStoreAdmin(caller, "list invitations");
  return pageOfInvitations(query);
}

export async function withdrawInvitation(caller: StaffCaller, id: string): Promise<void> {
  requireStoreAdmin(caller, "withdraw invitations");
  if (!(await deleteInvitation({ id }))) {
    throw new Refusal("not-found", "No invitation has that id. It may have been accepted.");
  }
}

export async function describeInvitee(headers: Headers, secret: string): Promise<Invitee> {
  const { email, role, createdBy } = await requireOpen(headers, secret);
  const person = await findPerson({ email });
  return { email, role: person?.role ?? role, invitedBy: createdBy, name: person?.name ?? null };
}

/** Gives the headers that sign the person in. */
export async function acceptInvitation(headers: Headers, { invitation, name, password }: Acceptance): Promise<Headers> {
  const open = await requireOpen(headers, invitation);
  if (!(await redeemInvitation(open, name, await hashPassword(password)))) throw new Refusal("not-found", SPENT);
  await forgetPasswordAttempts(open.email);
  return signIn(headers, { email: open.email, password });
}

async function requireOpen(headers: Headers, secret: string): Promise<Invitation> {
  await countStranger(clientAddress(headers));
  const invitation = await findOpenInvitation({ hash: hashSecret(secret) });
  if (!invitation) throw new Refusal("not-found", SPENT);
  return invitation;
}
