"use client";

import type { ReactNode } from "react";
import { ownerOfLog } from "@/lib/client/log-owner";
import type { PolicyVersion } from "@/lib/contract/schema/versions";
import { refreshAll } from "../api";
import { useRoleNeeded } from "../caller";
import { useList } from "../settings/use-list";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Section } from "../ui/page";
import { ProblemNotice } from "../ui/problem-notice";
import { SkeletonRows } from "../ui/skeleton";
import { TextDiff } from "../ui/text-diff";
import { toast } from "../ui/toast";
import { useAction } from "../use-action";
import { useDraft } from "../use-draft";
import { useSendOnce } from "../use-send-once";
import { DraftPreview } from "./draft-preview";
import { PolicyInput } from "./policy-input";
import { readPolicy, writePolicy } from "./policy-text";
import { PolicyVersions } from "./policy-versions";

type Props = { logId: string; current: PolicyVersion; versions: PolicyVersion[] };

/** `text` is null until something is edited. `from` is the version that was in force then. */
type Draft = { text: string | null; from: number | null };

function Editor({ logId, current, versions }: Props): ReactNode {
  const { draft, edit, startOver } = useDraft<Draft>(`policy:${logId}`, () => ({ text: null, from: null }));
  const { run, busy, problem } = useAction();
  const sendOnce = useSendOnce();
  const notAdmin = useRoleNeeded("admin", "publish policy");

  const published = writePolicy(current.policy);
  const text = draft.text ?? published;
  const checked = readPolicy(text);
  const tidy = checked.ok ? writePolicy(checked.value) : null;
  const edited = draft.text !== null && tidy !== published;
  const setText = (next: string): void => edit({ text: next, from: edited ? draft.from : current.version });

  async function publish(): Promise<void> {
    if (!tidy) return;
    const { root, params } = ownerOfLog(logId);
    const { version } = await sendOnce(
      `POST /${root}/{id}/policy`,
      { params, body: JSON.parse(tidy) },
      current.version,
    );
    await refreshAll();
    startOver();
    toast(`Published version ${version}`);
  }

  const actions = (
    <>
      {edited && (
        <Button variant="ghost" onClick={startOver}>
          Discard
        </Button>
      )}
      <Button
        variant="primary"
        busy={busy}
        disabledReason={notAdmin ?? (checked.ok ? !edited && "Change something first." : checked.message)}
        onClick={() => run(publish)}
      >
        Publish version {current.version + 1}
      </Button>
    </>
  );

  return (
    <div className="grid items-start gap-8 @4xl:grid-cols-2">
      <Section
        title={edited ? "Draft policy" : `Policy, version ${current.version}`}
        description="What is settled without asking a person."
        actions={actions}
      >
        <ProblemNotice problem={problem} />
        {edited && draft.from !== current.version && !busy && (
          <Notice
            tone="warn"
            title={`${current.by.name} published version ${current.version} after you began this draft`}
          >
            Publishing replaces it. Check the changes, or discard the draft.
          </Notice>
        )}
        <PolicyInput text={text} onChange={setText} />
      </Section>
      <div className="flex min-w-0 flex-col gap-8">
        <DraftPreview logId={logId} version={current.version} policy={tidy} edited={edited} />
        {edited && tidy && (
          <Section title={`Changes from version ${current.version}`}>
            <TextDiff before={published} after={tidy} />
          </Section>
        )}
        <PolicyVersions versions={versions} onStartFrom={setText} />
      </div>
    </div>
  );
}

export function PolicyEditor({ logId }: { logId: string }): ReactNode {
  const { root, params } = ownerOfLog(logId);
  const { data, error, mutate } = useList(`GET /${root}/{id}/policy`, { params });
  const current = data?.at(-1);
  return (
    <div className="@container flex flex-col gap-4">
      <ProblemNotice problem={error} onRetry={mutate} />
      {!data && !error && <SkeletonRows />}
      {data && current && <Editor key={logId} logId={logId} current={current} versions={data.toReversed()} />}
    </div>
  );
}
