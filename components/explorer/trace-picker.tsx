import { Handshake, Scale, Zap } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Subject } from "@/lib/layout/subject";
import { useApi } from "../api";
import { matches, Picker, type Choice } from "../search/picker";
import { ProblemNotice } from "../ui/problem-notice";
import { useExplorer } from "./explorer-context";

const ICONS = { commitment: <Handshake aria-hidden />, preference: <Scale aria-hidden />, effect: <Zap aria-hidden /> };
const NEWEST = { order: "desc", limit: 200 } as const;
const SHOWN = 12;

/** Offers the newest commitments and effects, and one incarnation's preferences. Search reaches the older ones. */
export function TracePicker({ incarnationId, onClose }: { incarnationId: string; onClose(): void }): ReactNode {
  const { lineage, trace } = useExplorer();
  const [text, setText] = useState("");
  const newest = { params: { id: lineage.id }, query: NEWEST };
  const commitments = useApi("GET /lineages/{id}/commitments", newest);
  const effects = useApi("GET /lineages/{id}/effects", newest);
  const manifest = useApi("GET /incarnations/{id}", { params: { id: incarnationId } });

  const offer = (subject: Subject, label: string, hint: string): Choice[] => {
    const choose = (): void => {
      trace(subject);
      onClose();
    };
    const choice = { key: JSON.stringify(subject), icon: ICONS[subject.kind], label, hint, choose };
    return matches(text, `${label} ${hint} ${subject.ref}`) ? [choice] : [];
  };
  const found = {
    Promises: commitments.data?.items.flatMap(({ id, terms, creditor }) =>
      offer({ kind: "commitment", ref: id, scope: "*" }, terms, creditor),
    ),
    Preferences: manifest.data?.preferences.flatMap(({ proposition, scope }) =>
      offer({ kind: "preference", ref: proposition, scope }, proposition, scope === "*" ? "" : scope),
    ),
    Acts: effects.data?.items.flatMap(({ key, action, target }) =>
      offer({ kind: "effect", ref: key, scope: "*" }, target, action),
    ),
  };

  const lists = Object.values(found);
  const problem = commitments.error ?? effects.error ?? manifest.error;
  const empty = text
    ? "Nothing recent matches. Search finds older promises and acts."
    : "There is nothing to trace yet.";
  const waiting = lists.includes(undefined) ? "Loading…" : lists.flat().length === 0 && empty;
  return (
    <Picker
      label="Trace"
      placeholder="Trace a promise, preference or act…"
      text={text}
      onText={setText}
      onClose={onClose}
      status={problem ? <ProblemNotice problem={problem} /> : waiting}
      groups={Object.fromEntries(
        Object.entries(found).map(([heading, choices = []]) => [heading, choices.slice(0, SHOWN)]),
      )}
    />
  );
}
