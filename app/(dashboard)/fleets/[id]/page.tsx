import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { requireCaller } from "@/app/_lib/session";
import { FleetPage } from "@/components/fleet/fleet-page";
import { ProjectPage } from "@/components/project/project-page";
import { isRefusal } from "@/lib/contract/refusal";
import type { Fleet } from "@/lib/contract/schema/fleets";
import { getFleet } from "@/lib/service/fleets/fleets";

type Props = { params: Promise<{ id: string }> };

const findFleet = cache(async (segment: string): Promise<Fleet> => {
  const caller = await requireCaller();
  return getFleet(caller, decodeURIComponent(segment)).catch((error: unknown) => {
    if (isRefusal(error) && error.status < 500) notFound();
    throw error;
  });
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await findFleet((await params).id)).name };
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  const fleet = await findFleet((await params).id);
  return fleet.observed ? <ProjectPage key={fleet.id} opening={fleet} /> : <FleetPage key={fleet.id} opening={fleet} />;
}
