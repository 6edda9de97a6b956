import { requireRole } from "../caller";
import { scopeObjections } from "../compile/grants";
import { newId } from "../context";
import type { EventData } from "../events/catalogue";
import { unique } from "../lists";
import { Refusal } from "../refusal";
import type { Grant } from "../state/rows";
import { byCaller, doneBy, type CommandDecision, type Handlers, type Subject } from "./handler";

type Change = EventData<"authority.changed">["change"];

function currentGrant({ branch }: Subject): Grant {
  if (!branch.grant)
    throw new Refusal("authority-inactive", "This branch has no grant to change. Ask an admin to grant authority.");
  const { cause, ...grant } = branch.grant;
  return grant;
}

function changed(subject: Subject, change: Change, grant: Grant, reason: string | null): CommandDecision {
  return { events: [byCaller(subject, "authority.changed", { ...doneBy(subject), change, grant, reason })] };
}

export const authorityHandlers: Handlers<
  "authority.narrow" | "authority.revoke" | "authority.grant" | "credential.issue"
> = {
  "authority.narrow"({ scopes }, subject) {
    const grant = currentGrant(subject);
    const [objection] = scopeObjections("scopes", scopes, grant.scopes);
    if (objection) throw objection;
    return changed(subject, "narrowed", { ...grant, scopes: unique(scopes) }, null);
  },

  "authority.revoke": ({ reason }, subject) =>
    changed(subject, "revoked", { ...currentGrant(subject), revoked: true }, reason),

  "authority.grant"({ scopes, expiresAt = null, reason }, subject) {
    requireRole(subject.context.caller, "admin", "grant authority");
    return changed(
      subject,
      "granted",
      { id: newId(subject.context, "grant"), scopes: unique(scopes), expiresAt, revoked: false },
      reason,
    );
  },

  "credential.issue"(_command, subject) {
    const data = { incarnationId: subject.incarnation.id, keyId: newId(subject.context, "key") };
    return { events: [byCaller(subject, "credential.issued", data)] };
  },
};
