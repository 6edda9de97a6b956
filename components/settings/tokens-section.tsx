"use client";

import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Token } from "@/lib/api/schemas/people";
import type { Fields } from "../access/action-form";
import { api, refreshAll } from "../api";
import { useCaller } from "../caller";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { Checkbox } from "../ui/choice";
import { EmptyState } from "../ui/empty-state";
import { Field, Input, Select } from "../ui/field";
import { NamedOptions } from "../ui/named-options";
import { Section } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { RelativeTime } from "../ui/relative-time";
import { SkeletonRows } from "../ui/skeleton";
import { StatusBadge } from "../ui/status-badge";
import { capitalise } from "../words";
import { ConfirmDialog } from "./confirm-dialog";
import { RoleChoice, chosenRole } from "./role-choice";
import { Row } from "./row";
import { type Made, SecretDialog } from "./secret-dialog";
import { useList } from "./use-list";

const DAY_MS = 24 * 3600_000;

export function TokensSection(): ReactNode {
  const { data: tokens, error } = useList("GET /tokens", {});
  const [showEnded, setShowEnded] = useState(false);
  const ended = tokens?.filter(({ status }) => status !== "active").length ?? 0;
  const shown = tokens?.filter(({ status }) => showEnded || status === "active").toReversed();
  return (
    <Section title="Tokens" description="For scripts, hooks and the programs that run agents." actions={<NewToken />}>
      <ProblemNotice problem={error} onRetry={refreshAll} />
      {shown ? (
        <Card>
          {shown.length === 0 ? (
            <EmptyState icon={<KeyRound />} title="No tokens in use">
              Give each program its own, so that the log names it and you can revoke it alone.
            </EmptyState>
          ) : (
            <ul aria-label="Tokens">
              {shown.map((token) => (
                <TokenRow key={token.id} token={token} />
              ))}
            </ul>
          )}
        </Card>
      ) : (
        !error && <SkeletonRows rows={2} />
      )}
      {ended > 0 && (
        <Checkbox
          label={`Show expired and revoked tokens (${ended})`}
          checked={showEnded}
          onChange={({ target }) => setShowEnded(target.checked)}
        />
      )}
    </Section>
  );
}

async function makeToken(fields: Fields): Promise<Made> {
  const { name = "", days, label, fleet, ownerId } = fields;
  const role = chosenRole(fields);
  const expiresAt = days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : null;
  const body = { name, role, expiresAt, label: label?.trim() || null, fleet: fleet || null, ownerId: ownerId || null };
  const { token } = await api.call("POST /tokens", { body });
  return { secret: token, noun: "token", advice: "Give it to the program as STEMMA_TOKEN, or as a Bearer token." };
}

function NewToken(): ReactNode {
  const fleets = useList("GET /fleets", {}).data ?? [];
  const people = useList("GET /people", {}).data ?? [];
  const { actor } = useCaller();
  return (
    <SecretDialog
      title="New token"
      action="Make the token"
      onMake={makeToken}
      trigger={
        <Button>
          <Plus aria-hidden />
          New token
        </Button>
      }
    >
      <Field label="Name" hint="The log records it with whatever the token does.">
        <Input name="name" autoComplete="off" placeholder="Refunds pipeline" required />
      </Field>
      <RoleChoice initial="operator" />
      {people.length > 0 && (
        <Field label="Whose it is" hint="Where policy asks for a separate approver, a person and their tokens are one.">
          <Select name="ownerId" defaultValue={actor.kind === "person" ? actor.id : ""}>
            <option value="">A program&rsquo;s, not a person&rsquo;s</option>
            <NamedOptions of={people} />
          </Select>
        </Field>
      )}
      <Field label="Expires">
        <Select name="days" defaultValue="90">
          <option value="7">In 7 days</option>
          <option value="30">In 30 days</option>
          <option value="90">In 90 days</option>
          <option value="365">In a year</option>
          <option value="">Never</option>
        </Select>
      </Field>
      {fleets.length > 0 && (
        <Field optional label="Fleet" hint="To the token, nothing outside this fleet exists.">
          <Select name="fleet">
            <option value="">Not confined</option>
            <NamedOptions of={fleets} />
          </Select>
        </Field>
      )}
      <Field optional label="Label" hint="The token then reaches only the lineages that carry this label.">
        <Input name="label" autoComplete="off" placeholder="team:refunds" />
      </Field>
    </SecretDialog>
  );
}

function TokenRow({ token }: { token: Token }): ReactNode {
  const { id, name, role, label, status, createdBy, lastUsedAt, revokedAt, expiresAt } = token;
  const end = revokedAt ?? expiresAt;
  const owner = useList("GET /people", {}).data?.find((person) => person.id === token.ownerId);
  return (
    <Row
      title={
        <>
          {name}
          <Badge>{capitalise(role)}</Badge>
          {owner && <Badge>{owner.name}&rsquo;s</Badge>}
          {label && <Badge mono>{label}</Badge>}
          {token.fleet && <Badge>Only the fleet {token.fleet}</Badge>}
          {status !== "active" && <StatusBadge status={status} />}
        </>
      }
      detail={
        <>
          Made by {createdBy} · {lastUsedAt ? "last used " : "never used"}
          {lastUsedAt && <RelativeTime at={lastUsedAt} />} ·{" "}
          {end ? `${status === "active" ? "expires" : status} ` : "never expires"}
          {end && <RelativeTime at={end} />}
        </>
      }
    >
      {status === "active" && (
        <ConfirmDialog
          danger
          title={`Revoke ${name}?`}
          description="Whatever uses it is refused at once. This cannot be undone."
          action="Revoke"
          trigger={<Button size="sm">Revoke</Button>}
          onConfirm={() => api.call("DELETE /tokens/{id}", { params: { id } }).then(() => `Revoked ${name}`)}
        />
      )}
    </Row>
  );
}
