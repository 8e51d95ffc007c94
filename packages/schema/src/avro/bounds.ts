import type { ListShape, MapShape, RecordShape, Shape } from "../shape.ts";

// Nulls and empty records take no bytes, so the payload's size alone does not limit how many there are.
const MAX_EMPTY_ITEMS = 100_000;

/**
 * Walks a payload and throws unless it is one whole value of this shape. avsc trusts every count and length, so on
 * bytes that are not Avro it can loop for hours or run out of memory.
 */
export function checkBounds(shape: Shape, data: Buffer): void {
  const cursor = new Cursor(data);
  cursor.value(shape);
  if (cursor.left > 0) throw new Error(`${cursor.left} bytes follow the value`);
}

class Cursor {
  readonly #data: Buffer;
  #position = 0;
  #itemsLeft: number;
  #emptyFieldsLeft: number;

  constructor(data: Buffer) {
    this.#data = data;
    this.#itemsLeft = data.length + MAX_EMPTY_ITEMS;
    this.#emptyFieldsLeft = this.#itemsLeft;
  }

  get left(): number {
    return this.#data.length - this.#position;
  }

  value(shape: Shape): void {
    switch (shape.kind) {
      case "null":
        break;
      case "boolean":
        this.#skip(1);
        break;
      case "float":
        this.#skip(4);
        break;
      case "double":
        this.#skip(8);
        break;
      case "fixed":
        this.#skip(shape.size);
        break;
      case "string":
      case "bytes":
        this.#skip(this.#long());
        break;
      case "record":
        this.#record(shape);
        break;
      case "list":
      case "map":
        this.#blocks(shape);
        break;
      case "union": {
        const branch = shape.branches[this.#long()];
        if (!branch) throw new Error("it names a branch that the union does not have");
        this.value(branch);
        break;
      }
      case "int32":
        if (Math.abs(this.#long() + 0.5) > 2 ** 31) throw new Error("an int has more than 32 bits");
        break;
      default:
        this.#long();
    }
  }

  #record({ fields }: RecordShape): void {
    const start = this.#position;
    for (const field of fields) this.value(field.shape);
    if (this.#position === start) this.#emptyFieldsLeft -= fields.length;
    if (this.#emptyFieldsLeft < 0) throw new Error("its schema unfolds into too many empty records");
  }

  #blocks(shape: ListShape | MapShape): void {
    for (let count = this.#long(); count !== 0; count = this.#long()) {
      // A negative count is followed by the block's size in bytes.
      if (count < 0) this.#long();
      this.#itemsLeft -= Math.abs(count);
      if (this.#itemsLeft < 0) throw new Error("it claims more items than it has room for");
      for (let i = Math.abs(count); i > 0; i--) {
        if (shape.kind === "map") this.#key();
        this.value(shape.kind === "map" ? shape.values : shape.items);
      }
    }
  }

  #key(): void {
    const length = this.#long();
    this.#skip(length);
    // avsc would take it for the map's prototype, and the entry would be lost.
    if (length === 9 && this.#data.toString("latin1", this.#position - 9, this.#position) === "__proto__") {
      throw new Error('a map has the key "__proto__"');
    }
  }

  #skip(length: number): void {
    if (length < 0 || length > this.left) throw new Error("it ends in the middle of a value");
    this.#position += length;
  }

  #long(): number {
    let zigzag = 0;
    for (let scale = 1; scale < 2 ** 70; scale *= 128) {
      const byte = this.#data[this.#position++];
      if (byte === undefined) throw new Error("it ends in the middle of a value");
      zigzag += (byte & 127) * scale;
      if (byte < 128) return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
    }
    throw new Error("a number has more than 64 bits");
  }
}
