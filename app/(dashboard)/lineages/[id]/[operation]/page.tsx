import type { Metadata } from "next";
import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { requireCaller } from "@/app/_lib/session";
import { explorerLink } from "@/components/review/links";
import { ParentPicker } from "@/components/review/merge/parent-picker";
import { OperationRecord } from "@/components/review/operation-record";
import { OperationScreen } from "@/components/review/operation-screen";
import { capitalise } from "@/components/words";
import { OPERATIONS } from "@/lib/contract/schema/operations";

type Props = {
  params: Promise<{ id: string; operation: string }>;
  searchParams: Promise<Partial<Record<"parent" | "parents" | "made", string | string[]>>>;
};

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: capitalise((await params).operation) };
}

export default async function OperationPage({ params, searchParams }: Props): Promise<ReactNode> {
  await requireCaller();
  const [{ id, operation: name }, { parent, parents, made }] = await Promise.all([params, searchParams]);
  const operation = OPERATIONS.find((known) => known === name);
  if (!operation || operation === "activate") notFound();

  const lineageId = decodeURIComponent(id);
  if (made) return <OperationRecord lineageId={lineageId} childId={String(made)} />;
  const parentIds = [
    ...new Set(
      String(parents ?? parent ?? "")
        .split(",")
        .filter(Boolean),
    ),
  ];
  if (operation === "merge" && parentIds.length < 2) return <ParentPicker lineageId={lineageId} first={parentIds[0]} />;
  if (parentIds.length === 0) redirect(explorerLink(lineageId));
  return (
    <OperationScreen
      key={`${operation} ${parentIds}`}
      lineageId={lineageId}
      operation={operation}
      parentIds={parentIds}
    />
  );
}
