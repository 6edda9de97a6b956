"use client";

import { UserPlus, Users } from "lucide-react";
import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/choice";
import type { Invitation, InvitationLink, Person } from "@/lib/api/schemas/people";
import type { Fields } from "../access/action-form";
import { api, refreshAll, useApi } from "../api";
import { useCaller } from "../caller";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { Field, Input } from "../ui/field";
import { Section } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { RelativeTime } from "../ui/relative-time";
import { SkeletonRows } from "../ui/skeleton";
import { capitalise } from "../words";
import { ConfirmDialog } from "./confirm-dialog";
import { RoleChoice, chosenRole } from "./role-choice";
import { Row } from "./row";
import { type Made, SecretDialog } from "./secret-dialog";
import { useList } from "./use-list";

function linkToSend({ link, email, mailed, mailFailure }: InvitationLink): Made {
  const toDo = mailed
    ? `It has been mailed to ${email}.`
    : `${mailFailure ? `The mail could not be sent (${mailFailure}). ` : ""}Send it to ${email}.`;
  return { secret: link, noun: "link", advice: `${toDo} It works once, within seven days.` };
}

async function invite(fields: Fields): Promise<Made> {
  return linkToSend(
    await api.call("POST /invitations", {
      body: { email: fields.email ?? "", role: chosenRole(fields), mail: Boolean(fields.mail) },
    }),
  );
}

async function changeRole(id: string, fields: Fields): Promise<string> {
  const { name, role } = await api.call("PATCH /people/{id}", { params: { id }, body: { role: chosenRole(fields) } });
  return `${name} is now ${role}`;
}

export function PeopleSection(): ReactNode {
  const { data: people, error: peopleError } = useList("GET /people", {});
  const { data: invitations, error: invitationsError } = useList("GET /invitations", {});
  const problem = peopleError ?? invitationsError;
  return (
    <Section title="People" description="With an account, each decision carries its maker's name." actions={<Invite />}>
      <ProblemNotice problem={problem} onRetry={refreshAll} />
      {people && invitations ? (
        <Card>
          {people.length + invitations.length === 0 ? (
            <EmptyState icon={<Users />} title="Nobody has an account yet">
              Invite yourself first, and then the people who review with you.
            </EmptyState>
          ) : (
            <ul aria-label="People">
              {people.map((person) => (
                <PersonRow key={person.id} person={person} />
              ))}
              {invitations.map((invitation) => (
                <InvitationRow
                  key={invitation.id}
                  invitation={invitation}
                  isReset={people.some(({ email }) => email === invitation.email)}
                />
              ))}
            </ul>
          )}
        </Card>
      ) : (
        !problem && <SkeletonRows rows={2} />
      )}
    </Section>
  );
}

function Invite(): ReactNode {
  const canMail = useApi("GET /notices", {}).data?.smtp;
  return (
    <SecretDialog
      title="Invite a person"
      description={
        canMail
          ? "They get a link with which to choose a password."
          : "You get a link to send them. With SMTP set up, Stemma can mail it."
      }
      action="Make the link"
      onMake={invite}
      trigger={
        <Button>
          <UserPlus aria-hidden />
          Invite
        </Button>
      }
    >
      <Field label="Email address">
        <Input name="email" type="email" autoComplete="off" required />
      </Field>
      <RoleChoice initial="reviewer" />
      {canMail && <Checkbox name="mail" label="Mail the link to them" defaultChecked />}
    </SecretDialog>
  );
}

function PersonRow({ person: { id, name, email, role } }: { person: Person }): ReactNode {
  const isCaller = useCaller().actor.id === id;
  const params = { id };
  const title = (
    <>
      {name}
      <Badge>{capitalise(role)}</Badge>
      {isCaller && <Badge tone="accent">You</Badge>}
    </>
  );
  if (isCaller) return <Row title={title} detail={email} />;
  return (
    <Row title={title} detail={email}>
      <ConfirmDialog
        title={`Change the role of ${name}`}
        description="It holds from their next click."
        action="Change role"
        trigger={<Button size="sm">Change role</Button>}
        onConfirm={(fields) => changeRole(id, fields)}
      >
        <RoleChoice initial={role} />
      </ConfirmDialog>
      <SecretDialog
        title={`Reset the password of ${name}`}
        description="You get a link with which they choose a new one. The old one works until then."
        action="Make the link"
        trigger={<Button size="sm">Reset password</Button>}
        onMake={() => api.call("POST /people/{id}/password-reset", { params }).then(linkToSend)}
      />
      <ConfirmDialog
        danger
        title={`Remove ${name}?`}
        description="They are signed out at once. Their decisions keep their name, and tokens that they made keep working."
        action="Remove"
        trigger={<Button size="sm">Remove</Button>}
        onConfirm={() => api.call("DELETE /people/{id}", { params }).then(() => `Removed ${name}`)}
      />
    </Row>
  );
}

function InvitationRow({ invitation, isReset }: { invitation: Invitation; isReset: boolean }): ReactNode {
  const { id, email, role, createdBy, expiresAt } = invitation;
  const expired = expiresAt <= new Date().toISOString();
  return (
    <Row
      title={
        <>
          {email}
          <Badge tone={expired ? "neutral" : "warn"}>{isReset ? "Password reset" : `Invited as ${role}`}</Badge>
        </>
      }
      detail={
        <>
          Link made by {createdBy} · {expired ? "expired" : "expires"} <RelativeTime at={expiresAt} />
        </>
      }
    >
      <ConfirmDialog
        danger
        title={`Withdraw the link for ${email}?`}
        description="It stops working at once."
        action="Withdraw"
        trigger={<Button size="sm">Withdraw</Button>}
        onConfirm={() => api.call("DELETE /invitations/{id}", { params: { id } }).then(() => "Withdrew the link")}
      />
    </Row>
  );
}
