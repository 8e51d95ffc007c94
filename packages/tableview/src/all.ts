/**
 * Like `Promise.all`, but waits for every promise to settle before it rejects. So no reader is still opening when the
 * caller handles the failure.
 */
export async function all<T>(work: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
