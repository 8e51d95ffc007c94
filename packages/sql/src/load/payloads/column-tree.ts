import type { ValueField, ValueType } from "@pulsekit/schema";
import { VALUE } from "../../column-names.ts";
import { isUsed, type UsedColumns } from "../../plan/used-columns.ts";
import { uniqueNamer } from "../../unique-namer.ts";
import { METADATA_NAMES } from "../metadata.ts";
import { isPlainName } from "./json-shape.ts";
import { type ScalarColumn, scalarColumn } from "./scalar-columns.ts";

// Versions that each rename a large record would otherwise make a tree that grows with the topic's history.
const MAX_DROPPED_FIELDS = 10_000;

interface Place {
  /** Its index in the tree's `nodes`. */
  readonly id: number;
  readonly type: ValueType;
  /** The names from the column down. A list or a map adds none. */
  readonly path: readonly string[];
  /** Whether a query reads it. */
  readonly isRead: (used: UsedColumns) => boolean;
}

/** A column, or a part of a column. The type of an "inferred" node depends on its values. */
export type ColumnNode = Place &
  (
    | { readonly kind: "scalar"; readonly scalar: ScalarColumn }
    | { readonly kind: "inferred" }
    | { readonly kind: "list" | "map"; readonly inner: ColumnNode }
    | { readonly kind: "struct"; readonly members: readonly Member[] }
  );

export interface Member {
  readonly name: string;
  readonly field: ValueField;
  /** Whether only earlier schema versions have the field. If so, it appears only when the query names it. */
  readonly dropped: boolean;
  readonly node: ColumnNode;
}

/** The columns of a topic with a schema: those of the latest version, and the fields that it has dropped. */
export class ColumnTree {
  readonly nodes: ColumnNode[] = [];
  /** The column of the whole value, if the latest version is not a record. */
  readonly whole: ColumnNode | undefined;
  /** The record whose members are the other columns. */
  readonly root: ColumnNode & { kind: "struct" };
  /** The column of the payload itself: `__value__`, with a suffix if the schema has taken that name. */
  readonly payloadName: string;
  #dropped = 0;

  /** `earlier` has the newest first. */
  constructor(latest: ValueType, earlier: readonly ValueType[]) {
    const nameOf = uniqueNamer(METADATA_NAMES);
    const fields = fieldsOf(latest);
    this.whole =
      fields.length > 0 ? undefined : this.#node(latest, earlier, [nameOf(VALUE)], (used) => isUsed(used, VALUE));
    const members = this.#members(fields, earlier, [], nameOf, () => true);
    this.root = this.#add({ kind: "struct", type: latest, path: [], isRead: () => true, members });
    this.payloadName = nameOf(VALUE);
  }

  /** Whether this lower-case name belongs to a column or a field that is left out unless a query names it. */
  hides(name: string): boolean {
    const isHidden = (member: Member): boolean => member.dropped && member.name.toLowerCase() === name;
    return (
      name === this.payloadName || this.nodes.some((node) => node.kind === "struct" && node.members.some(isHidden))
    );
  }

  #node(type: ValueType, earlier: readonly ValueType[], path: readonly string[], isRead: Place["isRead"]): ColumnNode {
    const place = { type, path, isRead };
    const scalar = scalarColumn(type);
    if (scalar) return this.#add({ ...place, kind: "scalar", scalar });
    if (type.kind === "list" || type.kind === "map") {
      const before = earlier.flatMap((other) => (other.kind === type.kind ? (innerOf(other) ?? []) : []));
      const inner = this.#node(type.kind === "list" ? type.items : type.values, before, path, isRead);
      return this.#add({ ...place, kind: type.kind, inner });
    }
    const fields = fieldsOf(type);
    if (fields.length === 0 || !fields.every(({ name }) => isPlainName(name)))
      return this.#add({ ...place, kind: "inferred" });
    return this.#add({
      ...place,
      kind: "struct",
      members: this.#members(fields, earlier, path, uniqueNamer([]), isRead),
    });
  }

  #members(
    latest: readonly ValueField[],
    earlier: readonly ValueType[],
    path: readonly string[],
    nameOf: (wanted: string) => string,
    isParentRead: Place["isRead"],
  ): Member[] {
    const all = latest.map((field) => ({ field, before: [] as ValueType[] }));
    for (const fields of earlier.map(fieldsOf)) {
      const matches = matchFields(
        all.map(({ field }) => field),
        fields,
      );
      for (const [index, match] of matches.entries()) if (match) all[index]?.before.push(match.type);
      const matched = new Set(matches);
      for (const field of fields)
        if (!matched.has(field) && isPlainName(field.name) && this.#dropped++ < MAX_DROPPED_FIELDS)
          all.push({ field, before: [] });
    }
    return all.map(({ field, before }, index) => {
      const name = nameOf(field.name);
      const dropped = index >= latest.length;
      const isRead = (used: UsedColumns): boolean =>
        isParentRead(used) && (dropped ? isRevealed(used, name) : path.length > 0 || isUsed(used, name));
      return { name, field, dropped, node: this.#node(field.type, before, [...path, name], isRead) };
    });
  }

  #add<const T extends object>(parts: T): T & { readonly id: number } {
    const node = { ...parts, id: this.nodes.length };
    this.nodes.push(node as unknown as ColumnNode);
    return node;
  }
}

export function isRevealed(used: UsedColumns, name: string): boolean {
  return used.revealed?.has(name.toLowerCase()) ?? false;
}

export function fieldsOf(type: ValueType | undefined): readonly ValueField[] {
  return type?.kind === "record" ? type.fields : [];
}

export function innerOf(type: ValueType | undefined): ValueType | undefined {
  return type?.kind === "list" ? type.items : type?.kind === "map" ? type.values : undefined;
}

/** For each wanted field, the writer's field that it stands for: by its Protobuf number, its name or an Avro alias. */
export function matchFields(wanted: readonly ValueField[], written: readonly ValueField[]): (ValueField | undefined)[] {
  const byNumber = new Map(written.flatMap((field) => (field.number === undefined ? [] : [[field.number, field]])));
  const numbered = wanted.map(({ number }) => (number === undefined ? undefined : byNumber.get(number)));
  const byName = new Map(written.map((field) => [field.name, field]));
  for (const field of numbered) if (field) byName.delete(field.name);
  return wanted.map(
    ({ name, aliases = [] }, index) =>
      numbered[index] ?? byName.get(name) ?? aliases.map((alias) => byName.get(alias)).find(Boolean),
  );
}
