import { useEffect, useRef, useState } from "react";
import type { Progress, Report } from "@/lib/importers/run-import";
import { refreshAll, pageTransport } from "../api";
import type { ChosenFile } from "../ui/drop-zone";

export type ImportState =
  | { status: "idle" | "stopped" }
  | { status: "running"; files: number; stage: Progress["stage"]; percent: number }
  | { status: "done"; report: Report }
  | { status: "failed"; problem: unknown; files: ChosenFile[] };

type Import = { state: ImportState; start(files: ChosenFile[]): Promise<void>; stop(): void };

/** A report outlasts the page, so that Back from one of its lineages finds it again. */
let lastReport: Report | undefined;

function done(report: Report): ImportState {
  lastReport = report;
  return { status: "done", report };
}

export function useImport(): Import {
  const [state, setState] = useState<ImportState>(
    lastReport ? { status: "done", report: lastReport } : { status: "idle" },
  );
  const running = useRef<AbortController>(null);

  useEffect(() => {
    if (state.status !== "running") return;
    const askFirst = (event: Event): void => event.preventDefault();
    window.addEventListener("beforeunload", askFirst);
    return () => window.removeEventListener("beforeunload", askFirst);
  }, [state.status]);

  async function start(files: ChosenFile[]): Promise<void> {
    const { signal } = (running.current = new AbortController());
    let shown = "";
    function onProgress({ stage, done, total }: Progress): void {
      const percent = Math.floor((100 * done) / (total || 1));
      if (shown !== `${stage} ${percent}`) setState({ status: "running", files: files.length, stage, percent });
      shown = `${stage} ${percent}`;
    }

    setState({ status: "running", files: files.length, stage: "reading", percent: 0 });
    try {
      const [{ runImport }, { fromBlob }] = await Promise.all([
        import("@/lib/importers/run-import"),
        import("@/lib/importers/reading/unpack"),
      ]);
      const inputs = files.map(({ path, file }) => fromBlob(path, file, file.lastModified));
      setState(done(await runImport(inputs, pageTransport(signal), { onProgress, signal })));
    } catch (problem) {
      setState(signal.aborted ? { status: "stopped" } : { status: "failed", problem, files });
    }
    await refreshAll();
  }

  return { state, start, stop: () => running.current?.abort() };
}
