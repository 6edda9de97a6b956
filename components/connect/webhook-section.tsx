"use client";

import type { ReactNode } from "react";
import { counted } from "@/lib/contract/words";
import { useApi } from "../api";
import { Badge } from "../ui/badge";
import { CodeBlock } from "../ui/code-block";
import { Notice } from "../ui/notice";
import { Section } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { WEBHOOK_SETTINGS } from "./snippets";

export function WebhookSection(): ReactNode {
  const { data, error, mutate } = useApi("GET /webhook", {});
  return (
    <Section
      title={
        <span className="flex items-center gap-2">
          Hear when a review opens
          {data && <Badge tone={data.configured ? "ok" : "neutral"}>{data.configured ? "On" : "Off"}</Badge>}
        </span>
      }
      description="Start the server with these, and it posts a signed message for each new review. It keeps trying for three days. Your receiver checks the signature with the same secret and any Standard Webhooks library."
    >
      {error?.code !== "forbidden" && <ProblemNotice problem={error} onRetry={mutate} />}
      {data?.configured && data.failure && (
        <Notice tone="warn" title={`${counted(data.waiting, "message is", "messages are")} waiting`}>
          An attempt failed: {data.failure}. Check the receiver, and Stemma will try again by itself.
        </Notice>
      )}
      <CodeBlock code={WEBHOOK_SETTINGS} label="the webhook’s settings" />
    </Section>
  );
}
