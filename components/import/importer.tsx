"use client";

import type { ReactNode } from "react";
import { counted } from "@/lib/contract/words";
import { useRoleNeeded } from "../caller";
import { Button } from "../ui/button";
import { Card, CardBody } from "../ui/card";
import { DropZone } from "../ui/drop-zone";
import { Notice } from "../ui/notice";
import { ProblemNotice } from "../ui/problem-notice";
import { Progress } from "../ui/progress";
import { ImportReport } from "./import-report";
import { useImport } from "./use-import";

export function Importer(): ReactNode {
  const { state, start, stop } = useImport();
  const roleNeeded = useRoleNeeded("operator", "import");

  if (state.status === "running") {
    const doing = state.stage === "reading" ? `Reading ${counted(state.files, "file")}` : "Recording what is new";
    return (
      <Card>
        <CardBody className="flex flex-col gap-3">
          <div className="flex items-center justify-between gap-4">
            <p className="font-medium">
              <span role="status">{doing}</span>
              <span className="ml-2 font-normal text-muted tabular-nums">{state.percent}%</span>
            </p>
            <Button size="sm" onClick={stop}>
              Stop
            </Button>
          </div>
          <Progress label={doing} value={state.percent} />
        </CardBody>
      </Card>
    );
  }

  return (
    <>
      {state.status === "done" && <ImportReport report={state.report} />}
      {state.status === "stopped" && (
        <Notice title="The import was stopped">
          What it had recorded stays. Import the same files again to add the rest.
        </Notice>
      )}
      {state.status === "failed" && (
        <ProblemNotice title="The import did not finish" problem={state.problem} onRetry={() => start(state.files)} />
      )}
      <DropZone
        multiple
        title={state.status === "done" ? "Drop more files or another folder" : "Drop files or a folder"}
        hint={
          <>
            Claude Code keeps its transcripts in <code className="font-mono text-xs">~/.claude/projects</code>, and
            Codex in <code className="font-mono text-xs">~/.codex</code>. Histories from Copilot CLI, Gemini CLI, Pi and
            LangGraph, OpenCode’s exports, OpenTelemetry traces, Stemma’s own log, and an archive of any of them work
            too. Importing again adds only what is new.
          </>
        }
        disabledReason={roleNeeded}
        onFiles={start}
      />
    </>
  );
}
