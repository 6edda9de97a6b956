"use client";

import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button, LinkButton } from "../ui/button";
import { EmptyState } from "../ui/empty-state";

export function Failure({ error, retry }: { error: Error & { digest?: string }; retry: () => void }): ReactNode {
  return (
    <div role="alert" className="m-auto py-16">
      <h1 className="sr-only">Error</h1>
      <EmptyState
        icon={<CircleAlert />}
        title="This page could not be shown"
        actions={
          <>
            <Button variant="primary" onClick={() => retry()}>
              Try again
            </Button>
            <LinkButton href="/">Go to the overview</LinkButton>
          </>
        }
      >
        {error.digest ? `The server's log has the cause, under ${error.digest}.` : error.message}
      </EmptyState>
    </div>
  );
}
