export {
  abortable,
  noop,
  onAbort,
  settledWithin,
  sleep,
  type TimeLimit,
  withDeadline,
  withSignals,
  withTimeout,
} from "./abort.ts";
export {
  Alarm,
  afterInBackground,
  backgroundClock,
  type Cancel,
  type Clock,
  globalClock,
  MAX_DELAY_MS,
  systemClock,
} from "./clock.ts";
export { type ClockHooks, heldFor, hooksOf } from "./clock-hooks.ts";
export { Condition } from "./condition.ts";
export { counted } from "./counted.ts";
export { quoteCsv, withoutFormula } from "./csv.ts";
export { dateFromText, type WrittenTime, writtenTime } from "./date-from-text.ts";
export {
  asWritten,
  FAILURE_PROPERTIES,
  ORIGIN_SCHEMA_PROPERTIES,
  originSchemaProperties,
} from "./dead-letter-properties.ts";
export { decimalText, integerOfBytes } from "./decimals.ts";
export { Deque } from "./deque.ts";
export { andThen, isPromise, type MaybeAsync, OrderedQueue, orElse } from "./maybe-async.ts";
export { makeUnreadable, messageToJson } from "./message-shape.ts";
export { withNearName } from "./near-names.ts";
export { observeBus, observersOf, replaceObserver } from "./observe/observe-bus.ts";
export { startTask } from "./observe/start-task.ts";
export { OptionReader, type OptionRules, readOptions } from "./option-reader.ts";
export { checkInteger, looseBoolean, looseChoice } from "./option-values.ts";
export { type PlainIssue, pathOfIssue, plainIssues } from "./plain-issues.ts";
export { printable, printableJson, printableLines } from "./printable.ts";
export { nextMicrotask, nextTick, nextTurn } from "./real-timers.ts";
export { durationFromText, timeFromText } from "./relative-time.ts";
export { partOf, validateRespelled } from "./respell.ts";
export { backoffMs, isRetriable, type RetryPolicy, retrying } from "./retry.ts";
export { sameBytes } from "./same-bytes.ts";
export { hashRangeText, isScalableName, isSegmentName, segmentName, shownName } from "./scalable-names.ts";
export { HIDDEN, hideSecrets, isSecretName, shownUrl } from "./secrets.ts";
export { afterTimeout, TimeoutAlarm } from "./timeout-alarm.ts";
export { TimerWheel } from "./timer-wheel.ts";
export { DAY_MS, MAX_DATE_MS } from "./times.ts";
export { isJson, isNumberName, isRecord, toJson } from "./to-json.ts";
export { type OptionNames, refuseUnknownOptions, type WarningRules, warnOfUnknownOptions } from "./unknown-options.ts";
export { logWarning, warnOnce } from "./warn-once.ts";
export { WorkSet } from "./work-set.ts";
