/** Converts each item, and leaves out those that give `undefined`. What came before a throw is still handed on. */
export async function* mapBatches<From, To>(
  batches: AsyncIterable<readonly From[]>,
  convert: (item: From) => To | undefined,
): AsyncGenerator<To[]> {
  for await (const batch of batches) {
    const converted: To[] = [];
    try {
      for (const item of batch) {
        const result = convert(item);
        if (result !== undefined) converted.push(result);
      }
    } finally {
      if (converted.length > 0) yield converted;
    }
  }
}
