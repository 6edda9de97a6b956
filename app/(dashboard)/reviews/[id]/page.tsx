import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireCaller } from "@/app/_lib/session";
import { ReviewScreen } from "@/components/review/review-screen";

export const metadata: Metadata = { title: "Review" };

export default async function ReviewPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  await requireCaller();
  const id = decodeURIComponent((await params).id);
  return <ReviewScreen key={id} id={id} />;
}
