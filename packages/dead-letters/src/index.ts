export type { DeadLetterAdmin, DeadLetterClient } from "@pulsekit/contracts";
export { type DiscardOptions, discardDeadLetters } from "./discard.ts";
export type { DeadLetterFilter } from "./filter.ts";
export type { DeadLetter } from "./letter.ts";
export { listDeadLetters } from "./list.ts";
export type { DeadLetterQuery } from "./query.ts";
export { groupByReason, type ReasonGroup, type ReasonGroups } from "./reasons.ts";
export { type ReplayOptions, type ReplayResult, replayDeadLetters } from "./replay.ts";
export { findSubscriptionsWithDeadLetters } from "./suggestions.ts";
