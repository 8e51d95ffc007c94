/** A smaller buffer comes from Node's own pool. */
const MIN_BYTES = 4096;

interface Spares {
  readonly bySize: Map<number, Buffer[]>;
  bytes: number;
}

/**
 * Keeps buffers for reuse, since every few dozen megabytes of new buffers cost a full garbage collection. They are held
 * weakly, so that a full collection frees them once their owner is idle.
 */
export class SpareBuffers {
  readonly #maxBytes: number;
  #spares: WeakRef<Spares> | undefined;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  /**
   * A buffer of at least `bytes`, and at most an eighth more. Gives `undefined` for a size that is not worth keeping.
   */
  take(bytes: number): Buffer | undefined {
    if (bytes < MIN_BYTES) return undefined;
    const size = roundedUp(bytes);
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
    if (spares.bytes + buffer.length > this.#maxBytes || buffer.length !== roundedUp(buffer.length)) return;
    spares.bytes += buffer.length;
    const alike = spares.bySize.get(buffer.length);
    if (alike) alike.push(buffer);
    else spares.bySize.set(buffer.length, [buffer]);
  }
}

/** Eight sizes lie between one power of two and the next. */
function roundedUp(bytes: number): number {
  const step = 1 << (28 - Math.clz32(bytes));
  return Math.ceil(bytes / step) * step;
}
