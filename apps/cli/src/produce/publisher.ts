import type { TopicProducer } from "@pulsekit/contracts";
import type { RowMessage } from "@pulsekit/ingest";

/** Large enough to keep the connection busy, and small enough that memory does not grow with the size of the file. */
const WINDOW_ROWS = 10_000;
const WINDOW_CHARACTERS = 8 * 1024 * 1024;

/** Sends rows with a limit on how many are unconfirmed, and counts exactly how many are confirmed and how many fail. */
export class Publisher {
  confirmed = 0;
  failed = 0;
  /** The earliest row that the broker did not confirm. */
  firstFailure: { readonly line: number; readonly error: unknown } | undefined;
  readonly #producer: Pick<TopicProducer, "send">;
  readonly #onFailure: (error: unknown) => void;
  #rows = 0;
  #characters = 0;
  #wake: (() => void) | undefined;

  constructor(producer: Pick<TopicProducer, "send">, onFailure: (error: unknown) => void) {
    this.#producer = producer;
    this.#onFailure = onFailure;
  }

  /** Resolves when there is room for more. */
  publish(rows: readonly RowMessage[]): Promise<void> {
    for (const row of rows) this.#send(row);
    return this.#until(() => this.#rows < WINDOW_ROWS && this.#characters < WINDOW_CHARACTERS);
  }

  /** Resolves when every row has been confirmed or has failed. The send timeout limits the wait. */
  settled(): Promise<void> {
    return this.#until(() => this.#rows === 0);
  }

  #send({ key, value, properties, eventTime, line }: RowMessage): void {
    const length = value?.length ?? 0;
    this.#rows++;
    this.#characters += length;
    this.#producer.send({ key, value, properties, eventTime }).then(
      () => {
        this.confirmed++;
        this.#release(length);
      },
      (error: unknown) => {
        this.failed++;
        if (line < (this.firstFailure?.line ?? Number.POSITIVE_INFINITY)) this.firstFailure = { line, error };
        this.#onFailure(error);
        this.#release(length);
      },
    );
  }

  #release(characters: number): void {
    this.#rows--;
    this.#characters -= characters;
    this.#wake?.();
    this.#wake = undefined;
  }

  async #until(holds: () => boolean): Promise<void> {
    while (!holds()) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
  }
}
