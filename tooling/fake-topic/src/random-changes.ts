import type { FakeScalableTopic } from "./scalable-topic.ts";

const KEYS = 12;
const MAX_SPLITS = 12;

/** A scalable topic that changes at random, and what a table of it must hold. */
export interface RandomChanges {
  /** The live keys. */
  readonly model: Map<string, string>;
  /** Each key's writes in order, with `null` for a delete. */
  readonly history: Map<string, (string | null)[]>;
  /** Makes `count` random changes: puts, deletes, splits, merges, rebuckets, compactions and ledger rollovers. */
  step(count: number): void;
}

/** The same seed gives the same changes. Values are numbers that rise. */
export function changeAtRandom(topic: FakeScalableTopic, seed: number): RandomChanges {
  const model = new Map<string, string>();
  const history = new Map<string, (string | null)[]>();
  let [state, writes, splits] = [seed, 0, 0];
  const below = (limit: number): number => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const write = (value: string | null): void => {
    const key = `k${below(KEYS)}`;
    topic.put(key, value);
    history.set(key, [...(history.get(key) ?? []), value]);
    if (value === null) model.delete(key);
    else model.set(key, value);
  };
  const change = (): void => {
    const { active, logs } = topic;
    const at = below(active.length);
    const [segment = 0, neighbour] = active.slice(at);
    const roll = below(100);
    if (roll < 52) write(String(++writes));
    else if (roll < 72) write(null);
    else if (roll < 78 && splits++ < MAX_SPLITS) topic.split(segment);
    else if (roll < 84 && neighbour !== undefined) topic.merge(segment, neighbour);
    else if (roll < 86) topic.rebucket(segment);
    else if (roll < 97) logs[logs.length - 1 - below(Math.min(logs.length, 4))]?.compact();
    else topic.segment(segment).roll();
  };
  return {
    model,
    history,
    step: (count) => {
      for (let done = 0; done < count; done++) change();
    },
  };
}
