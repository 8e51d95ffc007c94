import { invalidSchema } from "../errors.ts";
import { ISO_TIMESTAMP } from "../json-dates.ts";
import type { Field, Form, ListForm, ObjectForm } from "./form.ts";

/** An Avro type, and whether a value may be null or missing besides. */
interface Derived {
  readonly types: unknown[];
  readonly nullable: boolean;
}

const AVRO_NAME = /^[\p{L}_][\p{L}\p{Nd}_]*$/u;
const ROOT = "Value";
// Each use of a record gets its own definition, named after its path. Beyond this many records, definitions are reused.
// Otherwise a few records that each use the next one twice would unfold into millions.
const MAX_UNSHARED_RECORDS = 1000;

/**
 * The Avro document that describes a form's JSON. The same validator always gives the same document, and a change to
 * one field does not rename the types of other fields. To stay the same, the document has no default other than null: a
 * validator's default may be the current time or a random id, and Zod does not distinguish those from a constant.
 */
export function deriveDefinition(form: Form): unknown {
  const { types } = new Deriver().derive([form], ROOT, true);
  return types.length === 1 ? types[0] : types;
}

class Deriver {
  readonly #ids = new Map<Form, number>();
  readonly #names = new Set<string>();
  /** The names of the records that are made so far, by the forms that each describes. */
  readonly #records = new Map<string, string>();
  readonly #open = new Set<string>();

  /**
   * The Avro type for a value of any of these forms. An Avro union may have only one array and one map, so all lists
   * are merged, and so are all maps.
   */
  derive(given: readonly Form[], name: string, isRoot = false): Derived {
    const { forms, nullable } = flatten(given);
    if (forms.some(({ kind }) => kind === "any")) return { types: [this.#opaque(name)], nullable: true };
    const lists = forms.filter((form): form is ListForm => "first" in form);
    const objects = forms.filter((form): form is ObjectForm => "fields" in form);
    const maps = objects.filter(({ fields, rest }) => fields.size === 0 && rest.length > 0);
    const records = objects.filter((form) => !maps.includes(form));
    const types = scalarTypes(forms);
    if (lists.length > 0) {
      const items = lists.flatMap(({ first, rest }) => (rest ? [...first, rest] : first));
      types.push({ type: "array", items: this.#contents(lists, items, name) });
    }
    if (maps.length > 0) {
      const values = maps.flatMap(({ rest }) => rest.map(({ form }) => form));
      types.push({ type: "map", values: this.#contents(maps, values, name) });
    }
    if (records.length > 0) types.push(this.#record(records, name, isRoot));
    return { types, nullable };
  }

  #contents(containers: readonly Form[], forms: readonly Form[], name: string): unknown {
    const key = this.#keyOf(containers);
    // Avro can refer back to a record only.
    if (this.#open.has(key) && !flatten(forms).forms.every((form) => "fields" in form && form.fields.size > 0)) {
      return this.#opaque(name);
    }
    const wasOpen = this.#open.has(key);
    this.#open.add(key);
    const type = unionType(this.derive(forms, name));
    if (!wasOpen) this.#open.delete(key);
    return type;
  }

  /**
   * The objects of a union are merged into one record. Their JSON does not name its branch, and a single record gives
   * SQL its columns.
   */
  #record(records: readonly ObjectForm[], path: string, isRoot: boolean): unknown {
    const key = this.#keyOf(records);
    const known = this.#records.get(key);
    if (known && (this.#open.has(key) || this.#names.size > MAX_UNSHARED_RECORDS)) return known;

    const fieldNames = [...new Set(records.flatMap(({ fields }) => [...fields.keys()]))];
    const unfit = fieldNames.find((field) => !AVRO_NAME.test(field) || /[\u{10000}-\u{10ffff}]/u.test(field));
    if (unfit !== undefined && isRoot) {
      throw invalidSchema(
        `the field ${JSON.stringify(unfit)} cannot be registered, as Avro's names have only letters, digits and _, and ` +
          "start with no digit. Rename it, or pass a definition that leaves it out",
      );
    }
    if (unfit !== undefined) return this.#opaque(path);

    const name = this.#claim(path);
    this.#records.set(key, name);
    this.#open.add(key);
    const fields = fieldNames.map((field) =>
      this.#field(
        field,
        records.map((record) => record.fields.get(field)),
        `${path}_${field}`,
      ),
    );
    this.#open.delete(key);
    return { type: "record", name, fields };
  }

  #field(name: string, inBranches: readonly (Field | undefined)[], path: string): unknown {
    const { types, nullable } = this.derive(
      inBranches.flatMap((field) => field?.form ?? []),
      path,
    );
    if (!nullable && types.length > 0 && inBranches.every((field) => field?.optional === false)) {
      return { name, type: unionType({ types, nullable }) };
    }
    return { name, type: unionType({ types, nullable: true }), default: null };
  }

  /** A record without fields is how Java describes a value that it cannot look into. */
  #opaque(path: string): unknown {
    return { type: "record", name: this.#claim(path), fields: [] };
  }

  #claim(path: string): string {
    let name = path;
    for (let count = 2; this.#names.has(name); count++) name = `${path}_${count}`;
    this.#names.add(name);
    return name;
  }

  #keyOf(forms: readonly Form[]): string {
    for (const form of forms) if (!this.#ids.has(form)) this.#ids.set(form, this.#ids.size);
    return forms
      .map((form) => this.#ids.get(form) ?? 0)
      .sort((a, b) => a - b)
      .join();
  }
}

function flatten(given: readonly Form[]): { forms: Form[]; nullable: boolean } {
  const seen = new Set<Form>();
  const forms: Form[] = [];
  let nullable = false;
  const visit = (form: Form): void => {
    if (seen.has(form)) return;
    seen.add(form);
    nullable ||= form.kind === "nullable";
    if (form.kind === "nullable") visit(form.inner);
    else if (form.kind === "lazy") visit(form.get());
    else if (form.kind === "union") for (const branch of form.branches) visit(branch.form);
    else forms.push(form);
  };
  given.forEach(visit);
  return { forms, nullable };
}

/**
 * An enum is registered as a string. An Avro enum does not allow symbols such as "in-progress", so adding such a symbol
 * later would change the field's type.
 */
function scalarTypes(forms: readonly Form[]): unknown[] {
  const kinds = new Set<string>(
    forms.flatMap((form) => (form.kind === "literal" ? Array.from(form.values, kindOfLiteral) : form.kind)),
  );
  const hasLong = kinds.has("bigint") || (kinds.has("long") && !kinds.has("double"));
  // A timestamp is a long too, and a union may have only one long. If the union has another, the date is registered as
  // a string, which is how it is written.
  if (hasLong && kinds.has("date")) kinds.add("string");
  const types: unknown[] = ["boolean", "string", "bytes", "double"].filter((kind) => kinds.has(kind));
  if (hasLong) return [...types, "long"];
  if (kinds.has("int") && !kinds.has("double")) types.push("int");
  return kinds.has("date") ? [...types, ISO_TIMESTAMP] : types;
}

function kindOfLiteral(value: unknown): string {
  if (typeof value !== "number") return typeof value;
  return Number.isSafeInteger(value) ? "long" : "double";
}

function unionType({ types, nullable }: Derived): unknown {
  const all = nullable || types.length === 0 ? ["null", ...types] : types;
  return all.length === 1 ? all[0] : all;
}
