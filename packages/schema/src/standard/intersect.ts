import { type Field, type Form, NEVER, nullable, type ObjectForm, type Rest, restFor, unionOf } from "./form.ts";

/** The form that two validators both accept. For two objects, it has the fields of both. */
export function intersect(a: Form, b: Form): Form {
  if (a === b || b.kind === "any") return a;
  if (a.kind === "any") return b;
  if (a.kind === "lazy") {
    let form: Form | undefined;
    return { ...a, get: () => (form ??= intersect(a.get(), b)) };
  }
  if (b.kind === "lazy") return intersect(b, a);
  if (a.kind === "nullable") {
    if (b.kind !== "nullable") return intersect(a.inner, b);
    return nullable(intersect(a.inner, b.inner), a.takesNull && b.takesNull, a.takesUndefined && b.takesUndefined);
  }
  if (b.kind === "nullable") return intersect(a, b.inner);
  if (a.kind === "union") return unionOf(a.branches.map((branch) => ({ ...branch, form: intersect(branch.form, b) })));
  if (b.kind === "union") return unionOf(b.branches.map((branch) => ({ ...branch, form: intersect(a, branch.form) })));
  if ("fields" in a && "fields" in b) return intersectObjects(a, b);
  if ("first" in a && "first" in b) {
    const first = (a.first.length > b.first.length ? a : b).first.map((_, index) =>
      intersect(a.first[index] ?? a.rest ?? NEVER, b.first[index] ?? b.rest ?? NEVER),
    );
    return { kind: a.kind, first, rest: a.rest && b.rest && intersect(a.rest, b.rest) };
  }
  if (b.kind === "literal") return b;
  if (a.kind === "literal" || a.kind === b.kind) return a;
  const numbers = ["int", "long", "double"];
  if (!numbers.includes(a.kind) || !numbers.includes(b.kind)) return NEVER;
  return numbers.indexOf(a.kind) < numbers.indexOf(b.kind) ? a : b;
}

function intersectObjects(a: ObjectForm, b: ObjectForm): Form {
  const fields = new Map<string, Field>();
  for (const [one, other] of [
    [a, b],
    [b, a],
  ] as const) {
    for (const [name, field] of one.fields) {
      if (fields.has(name)) continue;
      const twin = other.fields.get(name);
      fields.set(name, {
        form: intersect(field.form, twin?.form ?? restFor(other, name) ?? field.form),
        optional: field.optional && (twin?.optional ?? true),
        fill: field.fill ?? twin?.fill,
      });
    }
  }
  return { kind: a.kind, fields, rest: intersectRests(a.rest, b.rest), strict: a.strict && b.strict };
}

function intersectRests(a: readonly Rest[], b: readonly Rest[]): Rest[] {
  if (a.length === 0 || b.length === 0) return [...a, ...b];
  return a.flatMap((one) =>
    b.map((other) => ({
      form: intersect(one.form, other.form),
      takesKey: (key: string) => (one.takesKey?.(key) ?? true) && (other.takesKey?.(key) ?? true),
    })),
  );
}
