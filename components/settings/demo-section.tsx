"use client";

import type { ReactNode } from "react";
import { api, useApi } from "../api";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { Section } from "../ui/page";
import { ConfirmDialog } from "./confirm-dialog";
import { Row } from "./row";

/** Shown only while the demo is there. */
export function DemoSection(): ReactNode {
  const { data } = useApi("GET /lineages", { query: { source: "demo", limit: 1 } });
  if (!data?.items.length) return null;
  return (
    <Section title="Demo">
      <Card>
        <ul>
          <Row title="Example lineages" detail="Made at the first start, for you to try Stemma on.">
            <ConfirmDialog
              danger
              title="Remove the demo?"
              description="Its lineages and reviews leave the lists and the search. Your own lineages stay."
              action="Remove the demo"
              trigger={<Button size="sm">Remove the demo</Button>}
              onConfirm={() => api.call("DELETE /demo").then(() => "Removed the demo")}
            />
          </Row>
        </ul>
      </Card>
    </Section>
  );
}
