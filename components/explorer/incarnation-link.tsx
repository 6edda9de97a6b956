import { clippedInTheMiddle, counted } from "@/lib/contract/words";
import Link from "next/link";
import { Fragment, type ReactNode } from "react";
import useSWR from "swr";
import { api, useApi } from "../api";
import { batched } from "../graph/batched";
import { useExplorer } from "./explorer-context";

/** For a name inside a sentence. */
const LONGEST_NAME = 40;

const findNamed = batched((ids, lineageId) =>
  api.call("GET /lineages/{id}/names", { params: { id: lineageId }, query: { ids: ids.join() } }),
);

async function nameOf(lineageId: string, id: string): Promise<string> {
  return (await findNamed(id, lineageId))?.name ?? id;
}

export function useName(id: string | null): string | undefined {
  const { lineage } = useExplorer();
  const { data, error } = useSWR(id ? ["name", lineage.id, id] : null, () => nameOf(lineage.id, id ?? ""), {
    revalidateIfStale: false,
    revalidateOnFocus: false,
  });
  return data ?? (error && id ? id : undefined);
}

/** An incarnation's name, which selects it. */
export function IncarnationLink({ id, name }: { id: string; name?: string }): ReactNode {
  const { lineage, show } = useExplorer();
  const isService = id.startsWith("service:");
  const found = useName(name || isService ? null : id);
  if (isService) return "the service";
  return (
    <Link
      href={`/lineages/${lineage.id}?node=${id}`}
      prefetch={false}
      title={found && found.length > LONGEST_NAME ? found : undefined}
      className="link wrap-anywhere"
      onNavigate={(event) => {
        event.preventDefault();
        show(id);
      }}
    >
      {name ?? clippedInTheMiddle(found ?? "…", LONGEST_NAME)}
    </Link>
  );
}

/** "a, b and c"; past `most`, "a, b, c and 7 others". */
export function IncarnationLinks({ ids, most = 3 }: { ids: readonly string[]; most?: number }): ReactNode {
  const shown = ids.length > most + 1 ? ids.slice(0, most) : ids;
  const parts: ReactNode[] = shown.map((id) => <IncarnationLink key={id} id={id} />);
  if (shown.length < ids.length) parts.push(counted(ids.length - shown.length, "other"));
  return parts.map((part, index) => (
    <Fragment key={index}>
      {index === 0 ? "" : index === parts.length - 1 ? " and " : ", "}
      {part}
    </Fragment>
  ));
}

/** Branches, each by whoever was running on it at that event, or is now. */
export function BranchLinks({ ids, asOf }: { ids: string[]; asOf: number | null }): ReactNode {
  const { lineage } = useExplorer();
  const query = { ids: ids.slice(0, 100).join(), branches: true, asOf };
  const { data } = useApi("GET /lineages/{id}/names", { params: { id: lineage.id }, query });
  return data ? <IncarnationLinks ids={data.items.map(({ incarnationId }) => incarnationId)} /> : "…";
}
