import { JsonNumber, parseJsonNumbers } from "./exact-json.ts";
import { isObject, type Shape, setField } from "./shape.ts";

const LONG_NUMBER = /\d(?:[\d.]{15}|[eE][-+]?\d{3})/;

/** Whether a JSON definition has a decimal anywhere. */
export function holdsDecimals(root: Shape): boolean {
  const shapes = new Set([root]);
  for (const shape of shapes) {
    if (isDecimal(shape)) return true;
    for (const inner of innerShapes(shape)) shapes.add(inner);
  }
  return false;
}

/** Replaces each decimal that lost digits, when `text` was parsed into `value`, with its exact text. */
export function withExactDecimals(shape: Shape, value: unknown, text: string): unknown {
  return LONG_NUMBER.test(text) ? restore(shape, value, parseJsonNumbers(text, false)) : value;
}

function restore(shape: Shape, value: unknown, exact: unknown): unknown {
  if (shape.kind === "union") return shape.branches.reduce((last, branch) => restore(branch, last, exact), value);
  if (exact instanceof JsonNumber) {
    const isRounded = typeof value === "number" && significand(String(value)) !== significand(exact.text);
    return isDecimal(shape) && isRounded ? exact.text : value;
  }
  if (shape.kind === "list" && Array.isArray(value) && Array.isArray(exact))
    return value.map((item, index) => restore(shape.items, item, exact[index]));
  if (!isObject(value) || !isObject(exact)) return value;
  const members = shape.kind === "map" ? Object.keys(value).map((name) => ({ name, shape: shape.values })) : [];
  for (const { name, shape: member } of shape.kind === "record" ? shape.fields : members)
    if (Object.hasOwn(exact, name)) setField(value, name, restore(member, value[name], exact[name]));
  return value;
}

function significand(number: string): string {
  const digits = number.replace(/e.*|[-.]/gi, "");
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return digits.slice(0, end).replace(/^0+/, "");
}

function isDecimal(shape: Shape): boolean {
  return shape.kind === "any" && shape.declared?.kind === "decimal";
}

function innerShapes(shape: Shape): readonly Shape[] {
  if (shape.kind === "record") return shape.fields.map((field) => field.shape);
  if (shape.kind === "union") return shape.branches;
  if (shape.kind === "list") return [shape.items];
  return shape.kind === "map" ? [shape.values] : [];
}
