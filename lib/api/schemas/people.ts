import { z } from "zod";
import { ROLES } from "@/lib/contract/caller";
import { actorSchema } from "@/lib/contract/schema/manifest";
import { text, time, id } from "@/lib/contract/schema/primitives";

export const MIN_PASSWORD_LENGTH = 12;

const role = z.enum(ROLES);
const name = text.max(200).trim();
const email = z.string().trim().toLowerCase().max(254).regex(z.regexes.html5Email, "must be an email address");
const newPassword = z.string().min(MIN_PASSWORD_LENGTH).max(128);
const secret = z.string().trim().min(1, "must not be blank").max(1000);

export const whoamiSchema = z
  .object({
    role: z.enum([...ROLES, "agent"]),
    name: z.string(),
    actor: actorSchema,
    label: z.string().nullable(),
    fleet: z.string().nullable(),
    lineageId: z.string().nullable(),
    incarnationId: z.string().nullable(),
    transcriptId: z.string().nullable(),
  })
  .meta({ id: "Whoami" });

export const newTokenSchema = z
  .strictObject({
    name,
    role,
    expiresAt: time.nullish(),
    label: z
      .string()
      .max(601)
      .regex(/^[^:]{1,100}:/, "must be key:value, such as team:refunds")
      .nullish()
      .describe("With one, the token reaches only the lineages that carry it."),
    fleet: id.nullish().describe("With one, the token reaches only this fleet."),
    ownerId: text
      .max(200)
      .nullish()
      .describe("The person whose it is, or null for a program's. By default its maker's, unless it is for a fleet."),
  })
  .refine(({ label, fleet }) => !(label && fleet), {
    path: ["fleet"],
    error: "cannot be given with 'label'. Choose one",
  });

export const tokenSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    role,
    label: z.string().nullable(),
    fleet: z.string().nullable(),
    ownerId: z.string().nullable(),
    status: z.enum(["active", "expired", "revoked"]),
    createdAt: z.string(),
    createdBy: z.string(),
    expiresAt: z.string().nullable(),
    revokedAt: z.string().nullable(),
    lastUsedAt: z.string().nullable().describe("To within five minutes."),
  })
  .meta({ id: "Token" });

export const newInvitationSchema = z.strictObject({
  email,
  role,
  mail: z.boolean().optional().describe("Also send the link to that address."),
});

export const invitationSchema = z
  .object({
    id: z.string(),
    email: z.string(),
    role,
    createdAt: z.string(),
    createdBy: z.string(),
    expiresAt: z.string(),
  })
  .meta({ id: "Invitation" });

export const invitationKeySchema = z.strictObject({ invitation: secret });
export const acceptanceSchema = invitationKeySchema.extend({ name, password: newPassword });

export const invitationLinkSchema = invitationSchema.extend({
  link: z.string().describe("Shown only once."),
  mailed: z.boolean(),
  mailFailure: z.string().nullable().describe("Why the mail was not sent. The link works all the same."),
});

export const inviteeSchema = z.object({
  email: z.string(),
  role,
  invitedBy: z.string(),
  name: z.string().nullable().describe("Set if the address has an account, whose password the link replaces."),
});

export const personSchema = z
  .object({ id: z.string(), name: z.string(), email: z.string(), role, createdAt: z.string() })
  .meta({ id: "Person" });

export const roleChangeSchema = z.strictObject({ role });
export const passwordChangeSchema = z.strictObject({ currentPassword: z.string().max(1000), newPassword });

export const signInSchema = z.union([
  z.strictObject({ email, password: z.string().max(1000) }),
  z.strictObject({ token: secret }),
]);

export type Whoami = z.infer<typeof whoamiSchema>;
export type NewToken = z.infer<typeof newTokenSchema>;
export type Token = z.infer<typeof tokenSchema>;
export type NewInvitation = z.infer<typeof newInvitationSchema>;
export type Invitation = z.infer<typeof invitationSchema>;
export type InvitationLink = z.infer<typeof invitationLinkSchema>;
export type Invitee = z.infer<typeof inviteeSchema>;
export type Acceptance = z.infer<typeof acceptanceSchema>;
export type Person = z.infer<typeof personSchema>;
export type PasswordChange = z.infer<typeof passwordChangeSchema>;
export type SignIn = z.infer<typeof signInSchema>;
