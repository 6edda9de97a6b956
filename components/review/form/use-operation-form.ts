import type { Effect } from "@/lib/contract/schema/manifest";
import type { OperationRequest } from "@/lib/contract/schema/operations";
import type { Plan } from "@/lib/contract/schema/plan";
import type { Review } from "@/lib/contract/schema/reviews";
import { useCallback, useEffect, useMemo, useState } from "react";
import { useCaller } from "../../caller";
import { type Edit, useDraft } from "../../use-draft";
import type { WordedAnswers } from "@/lib/contract/reviews/answer-words";
import { answersIn } from "@/lib/contract/reviews/answer-words";
import { type Call, callFor, PREVIEW_REASON } from "./calls";
import { type Change, changesSince, commitmentKey, effectKey, type Seen, seenIn } from "./changes";
import { type LivePlan, usePlan } from "./use-plan";

/** What a person had entered when someone else closed the review. */
export type Overtaken = { answers: WordedAnswers; reason: string };

/** What the frame of a form needs, whatever its operation. */
export type FormState = LivePlan & {
  review: Review | undefined;
  /** The review is closed, so the form is its record. */
  closed: boolean;
  overtaken: Overtaken | undefined;
  /** Stands for the form as it is now. */
  request: OperationRequest;
  reason: string;
  setReason: (reason: string) => void;
  /** The call that carries it out. */
  call: () => Call;
  /** How the facts have moved since the person last looked; null if they have not. */
  changes: Change[] | null;
  acceptChanges: () => void;
  /** The person's own readback is no news to them. */
  onReadback: (effect: Effect) => void;
  touched: boolean;
  startOver: () => void;
  forget: () => void;
};

export type OperationForm<Fields> = FormState & { fields: Fields; edit: Edit<Fields> };

type Options<Fields> = {
  /** Tells this form's draft from every other. */
  name: string;
  review?: Review;
  blank: () => Fields;
  /** The request with the answers that fit `plan`, and with none when there is no plan yet. */
  requestOf: (fields: Fields, plan: Plan | undefined, reason: string) => OperationRequest;
  /** Answers that may be too unfinished for a request. */
  begunIn?: (fields: Fields, plan: Plan) => WordedAnswers;
};

type Draft<Fields> = { fields: Fields; reason: string; seen?: Seen };

export function useOperationForm<Fields>({
  name,
  review,
  blank,
  requestOf,
  begunIn,
}: Options<Fields>): OperationForm<Fields> {
  const closed = review !== undefined && review.status !== "open";
  const store = useDraft<Draft<Fields>>(name, () => ({ fields: blank(), reason: "" }));
  const { fields, reason } = closed ? { fields: blank(), reason: "" } : store.draft;

  // Two people may share a token, so it takes the reason too to tell one's own decision from another's.
  const { actor } = useCaller();
  const decision = review?.decision;
  const decidedHere = decision?.by.id === actor.id && decision.reason === store.draft.reason.trim();
  const isOvertaken = closed && store.touched && !decidedHere;
  useEffect(() => {
    if (closed && !isOvertaken) store.forget();
  });

  const previewFor = (plan?: Plan): Call =>
    callFor(requestOf(fields, plan, PREVIEW_REASON), { review, basis: "", reason: PREVIEW_REASON, dryRun: true });
  const live = usePlan(closed ? null : previewFor, review?.plan ?? undefined);
  const plan = closed ? (review.plan ?? undefined) : live.plan;

  const [seenOnOpening, setSeenOnOpening] = useState<Seen>();
  if (plan && !seenOnOpening) setSeenOnOpening(seenIn(plan));
  const seen = store.draft.seen ?? seenOnOpening;
  const [ownChanges, setOwnChanges] = useState<string[]>([]);
  const changes = useMemo(() => {
    if (closed || !plan || !seen || seen.basis === plan.basis) return null;
    const all = changesSince(seen, plan);
    const news = all.filter(({ key, kind }) => kind !== "gone" || !ownChanges.includes(key));
    return all.length > 0 && news.length === 0 ? null : news;
  }, [closed, plan, seen, ownChanges]);

  const request = requestOf(fields, plan, reason.trim());
  const answersOf = (typed: Fields): WordedAnswers =>
    new Map(plan && [...(begunIn?.(typed, plan) ?? []), ...answersIn(requestOf(typed, plan, ""), plan)]);
  const editDraft = store.edit;
  const edit = useCallback<Edit<Fields>>(
    (change) =>
      editDraft((draft) => ({
        fields: { ...draft.fields, ...(typeof change === "function" ? change(draft.fields) : change) },
        seen: draft.seen ?? seenOnOpening,
      })),
    [editDraft, seenOnOpening],
  );

  return {
    ...live,
    plan,
    problem: closed ? undefined : live.problem,
    pending: !closed && live.pending,
    review,
    closed,
    overtaken: isOvertaken ? { answers: answersOf(store.draft.fields), reason: store.draft.reason.trim() } : undefined,
    request,
    fields,
    edit,
    reason,
    setReason: (typed) => editDraft({ reason: typed, seen }),
    call: () => callFor(request, { review, basis: plan?.basis ?? "", reason: reason.trim() }),
    changes,
    acceptChanges: () => editDraft({ seen: plan && seenIn(plan) }),
    onReadback({ key, discharges }) {
      setOwnChanges([...ownChanges, effectKey(key), ...(discharges ? [commitmentKey(discharges)] : [])]);
      live.recompile();
    },
    touched: store.touched,
    startOver() {
      store.startOver();
      setSeenOnOpening(undefined);
    },
    forget: store.forget,
  };
}
