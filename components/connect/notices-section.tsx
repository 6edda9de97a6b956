"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api";
import { Badge } from "@/components/ui/badge";
import { CodeBlock } from "@/components/ui/code-block";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { ProblemNotice } from "@/components/ui/problem-notice";
import { listOf } from "@/components/words";
import type { NoticesStatus } from "@/lib/api/schemas/connect";
import { counted } from "@/lib/contract/words";
import { CHANNEL_SETTINGS } from "./snippets";

const CHANNEL_WORDS = {
  webhook: {
    name: "Webhook",
    how: "Each message is signed. Check it with the same secret and any Standard Webhooks library.",
  },
  slack: { name: "Slack", how: "Give the address of an incoming webhook." },
  mail: { name: "Mail", how: "With the first two, invitations can go by mail too." },
};

function Channel({
  channel,
  status,
}: {
  channel: keyof typeof CHANNEL_WORDS;
  status?: NoticesStatus["channels"][number];
}): ReactNode {
  const { name, how } = CHANNEL_WORDS[channel];
  return (
    <div role="group" aria-label={name} className="flex flex-col gap-2">
      <h3 className="flex flex-wrap items-center gap-2 font-medium">
        {name}
        {status && <Badge tone={status.configured ? "ok" : "neutral"}>{status.configured ? "On" : "Off"}</Badge>}
        <span className="font-normal text-muted">
          {status?.configured ? `Announces ${listOf(status.events, 5)}.` : how}
        </span>
      </h3>
      {status?.configured && status.failure && (
        <Notice tone="warn" title={`${counted(status.waiting, "message is", "messages are")} waiting`}>
          An attempt failed: {status.failure}. Check the receiver, and Stemma will try again by itself.
        </Notice>
      )}
      <CodeBlock code={CHANNEL_SETTINGS[channel]} label={`the settings for ${name}`} />
    </div>
  );
}

export function NoticesSection(): ReactNode {
  const { data, error, mutate } = useApi("GET /notices", {});
  return (
    <Section
      title="Hear when a review opens"
      description="Start the server with any of these. It keeps trying each message for three days, and no decision waits for one."
    >
      {error?.code !== "forbidden" && <ProblemNotice problem={error} onRetry={mutate} />}
      {(["slack", "mail", "webhook"] as const).map((channel) => (
        <Channel key={channel} channel={channel} status={data?.channels.find((one) => one.channel === channel)} />
      ))}
    </Section>
  );
}
