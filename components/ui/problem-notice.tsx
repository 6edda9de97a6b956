"use client";

import type { ReactNode } from "react";
import { asProblem } from "../api";
import { Button, LinkButton } from "./button";
import { Notice } from "./notice";

type Props = { problem: unknown; title?: string; onRetry?: () => void; className?: string };

/** Shows whatever was thrown, and nothing when there is no problem. */
export function ProblemNotice({ problem, title, onRetry, className }: Props): ReactNode {
  if (!problem) return null;
  const { code, message } = asProblem(problem);
  const signIn = code === "unauthenticated" && (
    <LinkButton size="sm" href="/sign-in">
      Sign in
    </LinkButton>
  );
  const retry = onRetry && (
    <Button size="sm" onClick={() => onRetry()}>
      Try again
    </Button>
  );
  return (
    <Notice tone="danger" title={title} actions={signIn || retry} className={className}>
      {message}
    </Notice>
  );
}
