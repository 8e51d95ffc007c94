import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import type { LetterChoice, LetterProgress, ReplayPlan } from "../../../../src/protocol.ts";
import { stream } from "../../api.ts";
import { ClusterDialog } from "../../components/change-dialog.tsx";
import { Facts } from "../../components/figures.tsx";
import { Answered, ErrorNotice, Notice, Warnings } from "../../components/states.tsx";
import { counted, formatCount, localName, visible } from "../../format.ts";
import { useCall } from "../../hooks.ts";
import { reasonText } from "./reasons.tsx";

export type LetterAction = "replay" | "discard";

const WORDS = { replay: ["Replay", "Replayed"], discard: ["Discard", "Discarded"] } as const;

interface Props {
  readonly action: LetterAction;
  readonly choice: LetterChoice;
  readonly onEnded: () => void;
  readonly onClose: () => void;
}

/** Says what a replay or a discard will do, asks, and then shows its progress. */
export function LetterDialog({ action, choice, onEnded, onClose }: Props): ReactNode {
  const [verb, done] = WORDS[action];
  const [progress, setProgress] = useState<LetterProgress>();
  const [stop] = useState(() => new AbortController());
  useEffect(() => () => stop.abort(), [stop]);
  const plan = useCall("planReplay", choice, { enabled: action === "replay" && !progress });
  const work = useMutation({
    async mutationFn() {
      setProgress({ done: 0, failed: 0, problems: [] });
      // Send dead letters to every subscription only if the plan that the user saw said so.
      const toEverySubscription = (plan.data?.toEverySubscription ?? 0) > 0;
      for await (const step of stream(
        action,
        { ...choice, toEverySubscription, onlyFailed: plan.data?.onlyFailed },
        stop.signal,
      ))
        setProgress(step);
    },
    onSettled: onEnded,
  });
  const title = `${verb} ${counted(choice.count, "dead letter")}`;

  if (!progress) {
    const isReady = action === "discard" || (plan.data && plan.data.onlyFailed + plan.data.toEverySubscription > 0);
    const buttons = (
      <>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="submit" className={action === "replay" ? "primary" : "danger"} disabled={!isReady}>
          {verb}
        </button>
      </>
    );
    return (
      <ClusterDialog title={`${title}?`} onClose={onClose} onSubmit={work.mutate} buttons={buttons}>
        <Facts
          list={[
            ["Topic", visible(choice.topic)],
            ["Subscription", choice.subscription && visible(choice.subscription)],
            ["Reason", choice.reason === undefined ? undefined : reasonText(choice.reason)],
          ]}
        />
        {action === "discard" ? (
          <p>They are removed from the dead-letter topic for good, and no consumer gets them.</p>
        ) : (
          <Answered query={plan} loading="Finding out where they can go…">
            {(data) => <Plan {...data} count={choice.count} />}
          </Answered>
        )}
      </ClusterDialog>
    );
  }

  const gone = work.isSuccess ? choice.count - progress.done - progress.failed : 0;
  const button = (
    <button type="button" autoFocus onClick={work.isPending ? () => stop.abort() : onClose}>
      {work.isPending ? "Stop" : "Close"}
    </button>
  );
  return (
    <ClusterDialog title={title} onClose={onClose} isBusy={work.isPending} buttons={button}>
      <progress aria-label="Progress" max={choice.count} value={progress.done + progress.failed} />
      <output>
        {done} {work.isError && "at least "}
        {formatCount(progress.done)} of {formatCount(choice.count)}.
        {progress.failed > 0 && ` ${formatCount(progress.failed)} failed, and are still there.`}
        {gone > 0 && ` ${formatCount(gone)} were not found. Somebody else may have taken them.`}
      </output>
      <Warnings list={progress.problems} />
      {stop.signal.aborted ? (
        <Notice>Stopped. The other letters are still there.</Notice>
      ) : (
        <ErrorNotice error={work.error} isFinal />
      )}
    </ClusterDialog>
  );
}

function Plan({
  onlyFailed,
  toEverySubscription,
  targets,
  problems,
  count,
}: ReplayPlan & { count: number }): ReactNode {
  const stranded = count - onlyFailed - toEverySubscription;
  const isHarmless = targets.every(({ subscriptions }) => subscriptions?.length === 1);
  return (
    <>
      {onlyFailed > 0 && (
        <Notice>
          <strong>
            Only the subscription that failed gets {onlyFailed === count ? "them" : formatCount(onlyFailed)}
          </strong>
          , through its retry topic.
        </Notice>
      )}
      {toEverySubscription > 0 && (
        <Notice tone={isHarmless ? "info" : "warning"}>
          <p>
            <strong>
              Every subscription of their topic gets{" "}
              {toEverySubscription === count ? "them" : formatCount(toEverySubscription)}
            </strong>
            , as the one that failed reads no retry topic.
          </p>
          {targets.map(({ topic, subscriptions }) => (
            <p key={topic}>{visible(`${localName(topic)}: ${receiversText(subscriptions)}`)}</p>
          ))}
        </Notice>
      )}
      {stranded > 0 && (
        <Warnings
          list={[
            `${formatCount(stranded)} cannot be replayed from here. pulsekit dlq replay --to sends letters to a topic that you name.`,
            ...problems,
          ]}
        />
      )}
      <p className="muted">A letter is removed only once its copy is stored.</p>
    </>
  );
}

function receiversText(subscriptions: readonly string[] | undefined): string {
  if (!subscriptions) return "its subscriptions are unknown";
  return subscriptions.join(", ") || "no subscription, so only a retention policy keeps them";
}
