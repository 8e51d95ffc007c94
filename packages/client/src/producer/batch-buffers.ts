/** A smaller buffer comes from Node's own pool. */
const MIN_BYTES = 4096;
const MAX_SPARE_BYTES = 4 * 1024 * 1024;

interface Spares {
  readonly bySize: Map<number, Buffer[]>;
  bytes: number;
}

/**
 * The buffers that one partition lays its batches out in. The application never sees them, so they are used again: every
 * few megabytes of new ones would cost a full garbage collection. The spare ones are held weakly, so that such a
 * collection takes them from a producer that has gone quiet.
 */
export class BatchBuffers {
  #spares: WeakRef<Spares> | undefined;

  /** A buffer of at least `bytes`, and at most an eighth more. Gives `undefined` for a size that is not worth keeping. */
  take(bytes: number): Buffer | undefined {
    if (bytes < MIN_BYTES) return undefined;
    const step = 1 << (28 - Math.clz32(bytes));
    const size = Math.ceil(bytes / step) * step;
    const spares = this.#spares?.deref();
    const spare = spares?.bySize.get(size)?.pop();
    if (!spares || !spare) return Buffer.allocUnsafeSlow(size);
    spares.bytes -= size;
    return spare;
  }

  /** Nothing may read `buffer` after this, not even a socket that has yet to write it. */
  giveBack(buffer: Buffer): void {
    let spares = this.#spares?.deref();
    if (!spares) this.#spares = new WeakRef((spares = { bySize: new Map(), bytes: 0 }));
    if (spares.bytes + buffer.length > MAX_SPARE_BYTES) return;
    spares.bytes += buffer.length;
    const alike = spares.bySize.get(buffer.length);
    if (alike) alike.push(buffer);
    else spares.bySize.set(buffer.length, [buffer]);
  }
}
