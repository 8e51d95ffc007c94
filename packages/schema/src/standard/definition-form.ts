import { JsonDates } from "../json-dates.ts";
import { type FieldShape, meaningOfShape, type Shape } from "../shape.ts";
import { type Describe, describeValidator } from "./describe.ts";
import { ANY, type Field, type Form, listOf, literalsOf, objectOf, unionOf } from "./form.ts";
import { revive } from "./revive.ts";

/** The form that a definition describes, for a validator that cannot be looked into. A timestamp is a Date. */
export function definitionForm(definition: Shape): Form {
  return describeValidator(definition, shapeForm);
}

function shapeForm(shape: Shape, describe: Describe<Shape>): Form {
  const meaning = meaningOfShape(shape);
  if (meaning?.kind === "timestamp" && !meaning.local) return { kind: "date" };
  if (meaning) return ANY;
  switch (shape.kind) {
    case "null":
      return literalsOf([null]);
    case "enum":
      return literalsOf(shape.symbols);
    case "int32":
    case "uint32":
      return { kind: "int" };
    case "int64":
    case "uint64":
      // The validator may want a number or a bigint. On reading, the other type is tried if it refuses the first.
      return unionOf([{ form: { kind: "bigint" } }, { form: { kind: "long" } }]);
    case "float":
      return { kind: "double" };
    case "fixed":
      return { kind: "bytes" };
    case "list":
      return listOf(describe(shape.items));
    case "map":
      return objectOf([], [{ form: describe(shape.values) }]);
    case "union":
      return unionOf(shape.branches.map((branch) => ({ form: describe(branch) })));
    case "record":
      return shape.fields.length === 0 ? ANY : objectOf(shape.fields.map((field) => fieldOf(field, describe)));
    default:
      return { kind: shape.kind };
  }
}

function fieldOf({ name, shape, makeDefault }: FieldShape, describe: Describe<Shape>): [string, Field] {
  const form = describe(shape, name);
  const assume = makeDefault && (() => revive(form, makeDefault() ?? undefined, new JsonDates(""), shape));
  // Every field is optional here. The validator and the check against the definition decide which may be missing.
  return [name, { form, optional: true, fill: assume, assume }];
}
