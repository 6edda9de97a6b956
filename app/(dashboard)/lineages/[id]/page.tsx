import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { createLoader } from "nuqs/server";
import { cache, type ReactNode } from "react";
import { requireCaller } from "@/app/_lib/session";
import { Explorer } from "@/components/explorer/explorer";
import { focusOf, VIEW } from "@/components/explorer/view";
import { isRefusal } from "@/lib/contract/refusal";
import type { Lineage } from "@/lib/api/schemas/lineage";
import { getGraph } from "@/lib/service/graph/window";
import { getLineage } from "@/lib/service/lineages";

type Props = { params: Promise<{ id: string }>; searchParams: Promise<Record<string, string | string[] | undefined>> };

const loadView = createLoader(VIEW);

const findLineage = cache(async (segment: string): Promise<Lineage> => {
  const caller = await requireCaller();
  return getLineage(caller, decodeURIComponent(segment)).catch((error: unknown) => {
    if (isRefusal(error) && error.status < 500) notFound();
    throw error;
  });
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await findLineage((await params).id)).name };
}

export default async function LineagePage({ params, searchParams }: Props): Promise<ReactNode> {
  const caller = await requireCaller();
  const lineage = await findLineage((await params).id);
  const view = await loadView(searchParams);
  const asked = {
    ...view,
    node: view.node ?? view.edge,
    rank: view.at?.rank,
    focus: focusOf(view),
  };

  const opening = await getGraph(caller, lineage.id, asked).then(
    (graph) => ({ graph, complaint: null }),
    async (error: unknown) => {
      if (!isRefusal(error) || error.code !== "not-found") throw error;
      return { graph: await getGraph(caller, lineage.id), complaint: error.message };
    },
  );
  return <Explorer key={lineage.id} lineage={lineage} {...opening} />;
}
