import { roundsInJson } from "./scalar-mix.ts";

/** The maximum size of the tree. Each step and each shape counts as one, and so does every 32 bytes of a name. */
const MAX_SIZE = 200_000;

/** A scalar's class, or the shape of an object or a list. */
export type ValueShape = number | NestedShape;

/**
 * The shape of an object or a list, as a shorter shape and one more member. Equal shapes are one object, so a row's
 * shape is found by following steps, with nothing allocated. A list has a member for each distinct shape among its
 * items.
 */
export class NestedShape {
  readonly isList: boolean;
  /** The step and the value that lead to this shape. Both are `undefined` for the empty object and the empty list. */
  readonly step: Step | undefined;
  readonly value: ValueShape | undefined;
  readonly roundsInJson: boolean;
  /** The step that the latest row took from here, which the next row most likely takes too. */
  latest: Step | undefined;
  steps: Map<string, Step> | undefined;
  /** Its number, once it has been the shape of a row. */
  id: number | undefined;

  constructor(isList: boolean, step?: Step, value?: ValueShape) {
    this.isList = isList;
    this.step = step;
    this.value = value;
    this.roundsInJson =
      (step?.from.roundsInJson ?? false) || (typeof value === "object" ? value.roundsInJson : roundsInJson(value ?? 0));
  }

  /** The names and shapes of its members, in the order in which they were written. */
  members(): [string, ValueShape][] {
    const members: [string, ValueShape][] = [];
    for (let { step, value } = this as NestedShape; step; { step, value } = step.from)
      members.push([step.name, value ?? 0]);
    return members.reverse();
  }
}

/** A member's name after a shape, and the shapes that its values have led to. */
export interface Step {
  readonly from: NestedShape;
  readonly name: string;
  /** The name as JSON spells it, with its quotes. */
  readonly spelling: Uint8Array;
  latest: NestedShape | undefined;
  byValue: Map<ValueShape, NestedShape> | undefined;
}

/** The shapes that have been seen. Once it is full, a new shape is made afresh each time, and is not kept. */
export class ShapeTree {
  readonly emptyObject: NestedShape = new NestedShape(false);
  readonly emptyList: NestedShape = new NestedShape(true);
  #size = 0;

  get isFull(): boolean {
    return this.#size >= MAX_SIZE;
  }

  /** The step from an object's shape for the member name `spelling`. `decode` is called only for a new step. */
  stepByName(from: NestedShape, spelling: Buffer, decode: (spelling: Buffer) => string): Step {
    const key = spelling.toString("latin1");
    let step = from.steps?.get(key);
    if (!step) {
      step = {
        from,
        name: decode(spelling),
        spelling: new Uint8Array(spelling),
        latest: undefined,
        byValue: undefined,
      };
      if (this.isFull) return step;
      this.#size += 1 + (spelling.length >> 5);
      (from.steps ??= new Map()).set(key, step);
    }
    from.latest = step;
    return step;
  }

  /** The step from a list's shape. */
  stepByItem(from: NestedShape): Step {
    return (from.latest ??= { from, name: "", spelling: NO_SPELLING, latest: undefined, byValue: undefined });
  }

  follow(step: Step, value: ValueShape): NestedShape {
    if (step.latest?.value === value) return step.latest;
    let next = step.byValue?.get(value);
    if (!next) {
      next = new NestedShape(step.from.isList, step, value);
      if (this.isFull) return next;
      this.#size++;
      (step.byValue ??= new Map()).set(value, next);
    }
    step.latest = next;
    return next;
  }
}

const NO_SPELLING = new Uint8Array();
