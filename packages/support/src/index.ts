export { abortable, noop, onAbort, settledWithin, sleep, withSignals, withTimeout } from "./abort.ts";
export { Alarm, type Cancel, type Clock, MAX_DELAY_MS, systemClock } from "./clock.ts";
export { Condition } from "./condition.ts";
export { Deque } from "./deque.ts";
export { andThen, isPromise, type MaybeAsync, OrderedQueue, orElse } from "./maybe-async.ts";
export { OptionReader, readOptions } from "./option-reader.ts";
export { isRetriable, type RetryPolicy, retrying } from "./retry.ts";
export { TimerWheel } from "./timer-wheel.ts";
export { WorkSet } from "./work-set.ts";
