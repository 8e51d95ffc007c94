/** Looks for new messages. Returns a promise only if it has to wait, and that promise never rejects. */
type LookAhead = () => Promise<void> | undefined;

// One map for the whole process, as a program may send through one client and read through another. A reader may be on
// a topic of the same name in another cluster. It then makes an unnecessary request, which does no harm.
const readersByTopic = new Map<string, Set<LookAhead>>();

/** `topic` is a full name without a partition suffix. Gives the function that ends the registration. */
export function registerReader(topic: string, lookAhead: LookAhead): () => void {
  const readers = readersByTopic.get(topic) ?? new Set();
  readersByTopic.set(topic, readers.add(lookAhead));
  return () => {
    if (readers.delete(lookAhead) && readers.size === 0) readersByTopic.delete(topic);
  };
}

/** Once this resolves, `hasNext()` on each reader of `topic` knows of everything that was stored before the call. */
export function informReaders(topic: string): Promise<unknown> | undefined {
  const readers = readersByTopic.get(topic);
  if (!readers) return undefined;
  const waits = [...readers].flatMap((lookAhead) => lookAhead() ?? []);
  return waits.length > 0 ? Promise.all(waits) : undefined;
}
