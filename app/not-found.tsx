import { Unlink } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound(): ReactNode {
  return (
    <div className="m-auto py-16">
      <h1 className="sr-only">Not found</h1>
      <EmptyState
        icon={<Unlink />}
        title="Nothing is at this address"
        actions={<LinkButton href="/">Go to the overview</LinkButton>}
      >
        The link may be mistyped, or lead to a lineage that your sign-in does not reach.
      </EmptyState>
    </div>
  );
}
