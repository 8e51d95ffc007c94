import type { Message } from "@pulsekit/contracts";
import { sqlMessageId } from "./metadata.ts";
import type { ExampleRow, ShapeRows, StagedPayload } from "./payloads.ts";
import { addExample, isExample, rowPosition } from "./row-order.ts";

interface Counted extends ShapeRows {
  count: number;
  readonly first: ExampleRow[];
  /** The position of the first message with this shape, which may be a sampled message and not a row. */
  appearsAt: number;
}

/** Counts rows by shape as they are staged. */
export class ShapeTally {
  readonly #byShape = new Map<number, Counted>();
  #latest: Counted | undefined;
  #messages = 0;

  /** The shapes in order of first appearance, partition by partition. A shape seen only in the sample has count 0. */
  get shapes(): ShapeRows[] {
    return [...this.#byShape.values()].sort((a, b) => a.appearsAt - b.appearsAt);
  }

  /** Records a sampled message, which counts towards the columns but is not a row. */
  include(shape: number, { id }: Pick<Message, "id">): void {
    this.#meet(shape, rowPosition(id.partition, this.#messages++));
  }

  add({ shape, note }: Pick<StagedPayload, "shape" | "note">, message: Pick<Message, "id" | "key">): void {
    const position = rowPosition(message.id.partition, this.#messages++);
    const counted = this.#meet(shape, position);
    counted.count++;
    if (isExample(counted.first, position))
      addExample(counted.first, { position, id: sqlMessageId(message.id), key: message.key, note });
  }

  #meet(shape: number, position: number): Counted {
    let counted = this.#latest?.shape === shape ? this.#latest : this.#byShape.get(shape);
    if (!counted) {
      counted = { shape, count: 0, first: [], appearsAt: position };
      this.#byShape.set(shape, counted);
    }
    if (position < counted.appearsAt) counted.appearsAt = position;
    this.#latest = counted;
    return counted;
  }
}
