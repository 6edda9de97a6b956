import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireCaller } from "@/app/_lib/session";
import { Drills } from "@/components/drills/drills";

export const metadata: Metadata = { title: "Drills" };

export default async function DrillsPage(): Promise<ReactNode> {
  await requireCaller();
  return <Drills />;
}
