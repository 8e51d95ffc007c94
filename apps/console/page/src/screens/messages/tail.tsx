import { Pause, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Filter, MessageView, TailStep } from "../../../../src/protocol.ts";
import { Empty, ErrorNotice, Loading, Warnings } from "../../components/states.tsx";
import { counted, formatCount, formatRate, formatSpan } from "../../format.ts";
import { useLiveStream } from "../../hooks.ts";
import { MessageList } from "./message-list.tsx";

const MAX_KEPT = 1000;
const RATE_STEPS = 8;
/** Warn that the tail is behind only beyond this, because a producer's clock may be off by this much. */
const BEHIND_MS = 5000;

interface State {
  readonly last: TailStep;
  readonly messages: readonly MessageView[];
  readonly matched: number;
  readonly shown: number;
  /** When the last few steps came, with `matched` as it was then. */
  readonly recent: readonly { readonly time: number; readonly matched: number }[];
  readonly hasGap: boolean;
}

function next(state: State | undefined, step: TailStep, isFirst: boolean, now: number): State {
  const matched = (state?.matched ?? 0) + step.matched;
  return {
    last: step,
    messages:
      step.messages.length === 0
        ? (state?.messages ?? [])
        : [...step.messages, ...(state?.messages ?? [])].slice(0, MAX_KEPT),
    matched,
    shown: (state?.shown ?? 0) + step.messages.length,
    recent: [...(isFirst ? [] : (state?.recent ?? [])).slice(-RATE_STEPS), { time: now, matched }],
    hasGap: state !== undefined && (state.hasGap || isFirst),
  };
}

function rateOf(recent: State["recent"]): number | undefined {
  const [first, last] = [recent[0], recent.at(-1)];
  if (!first || !last || last.time === first.time) return undefined;
  return (1000 * (last.matched - first.matched)) / (last.time - first.time);
}

export function Tail({ topic, filter }: { topic: string; filter: Filter }): ReactNode {
  const [state, setState] = useState<State>();
  const [paused, setPaused] = useState<State>();
  const error = useLiveStream("tail", { topic, filter }, (step, isFirst) => {
    const now = performance.now();
    setState((earlier) => next(earlier, step, isFirst, now));
  });
  if (!state) return error ? <ErrorNotice error={error} /> : <Loading>Connecting to the topic…</Loading>;

  const { last, matched, shown, recent, hasGap } = state;
  const rate = rateOf(recent);
  const isConnected = last.connected && !error;
  const warnings = [
    ...last.warnings,
    ...(hasGap
      ? [
          "The tail was off for a while, as the tab was hidden or the connection was lost. It lacks what was published then.",
        ]
      : []),
    ...(last.behindMs > BEHIND_MS
      ? [
          `These messages were published ${formatSpan(last.behindMs)} ago, by their producers' clocks. The tail may be behind.`,
        ]
      : []),
  ];
  return (
    <>
      <ErrorNotice error={error} hasOldData />
      <Warnings list={warnings} />
      <div className="toolbar">
        <span className={`status ${isConnected ? (paused ? "" : "good") : "bad"}`}>
          {isConnected ? (paused ? "Paused" : "Live") : "Reconnecting…"}
        </span>
        <p className="muted grow">
          {paused ? `${counted(matched - paused.matched, "new message")} since the pause` : counted(matched, "message")}
          {rate !== undefined && `, ${formatRate(rate)}`}
          {shown < matched && (
            <span className="badge warning">
              A sample: {formatCount(shown)} of {formatCount(matched)}. Filter to see all that match.
            </span>
          )}
        </p>
        <button type="button" onClick={() => setPaused(paused ? undefined : state)}>
          {paused ? <Play size={14} /> : <Pause size={14} />} {paused ? "Resume" : "Pause"}
        </button>
      </div>
      <MessageList topic={topic} messages={(paused ?? state).messages}>
        <Empty title="Waiting for messages">New ones show here as they are published.</Empty>
      </MessageList>
    </>
  );
}
