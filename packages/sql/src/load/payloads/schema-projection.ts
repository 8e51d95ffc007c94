import type { UsedColumns } from "../../plan/used-columns.ts";
import { quoteName } from "../../quote.ts";
import type { Caveats } from "../payload-warnings.ts";
import type { PayloadProjection } from "../payloads.ts";
import { type ColumnNode, type ColumnTree, isRevealed, type Member } from "./column-tree.ts";
import { isReadAsJson } from "./json-shape.ts";
import { stagedName } from "./row-encoder.ts";
import { type Fact, ROUNDED } from "./row-facts.ts";
import { isNumericText } from "./scalar-columns.ts";
import { CLASS_COUNT, ScalarMix } from "./scalar-mix.ts";
import { isTimeType } from "./times.ts";

/** The staged name of the column that holds the whole value. */
export const WHOLE = "whole";

/** Bytes that are not UTF-8 are shown with DuckDB's escapes, which a cast to BLOB undoes. */
const PAYLOAD_TEXT = "coalesce(try(decode(bytes)), bytes::VARCHAR)";

/**
 * A type as the query sees it, and as `json_transform` reads it. A BLOB is staged as VARCHAR, because `json_transform`
 * would take the text as the bytes without undoing its escapes.
 */
interface Types {
  readonly column: string;
  readonly staged: string;
}

/** The columns of one query over a topic with a schema, given the facts of its rows. */
export class SchemaProjection {
  readonly #tree: ColumnTree;
  readonly #used: UsedColumns;
  readonly #caveats: Caveats;
  readonly #mixes = new Map<number, ScalarMix>();
  readonly #rounded = new Set<number>();

  constructor(tree: ColumnTree, facts: readonly Fact[], used: UsedColumns, caveats: Caveats) {
    this.#tree = tree;
    this.#used = used;
    this.#caveats = caveats;
    for (const { node, finding } of facts) {
      // What was staged for other queries must not change this one's types.
      if (!tree.nodes[node]?.isRead(used)) continue;
      if (finding === ROUNDED) this.#rounded.add(node);
      if (finding >= CLASS_COUNT) continue;
      const mix = this.#mixes.get(node) ?? new ScalarMix();
      this.#mixes.set(node, mix);
      mix.add(finding);
    }
  }

  build(): PayloadProjection {
    const { whole, root, payloadName } = this.#tree;
    const members: string[] = [];
    const column = (node: ColumnNode, staged: string): { name: string; sql: string } => {
      const [name = ""] = node.path;
      const types = this.#types(node);
      if (!node.isRead(this.#used)) return { name, sql: `NULL::${types.column}` };
      members.push(`${staged} ${types.staged}`);
      return { name, sql: this.#decoded(node, `fields.${staged}::${types.column}`) };
    };
    const columns = [
      ...(whole ? [column(whole, WHOLE)] : []),
      ...this.#shown(root.members).map((member) => ({
        ...column(member.node, stagedName(root, member)),
        hidden: member.dropped,
      })),
      ...(isRevealed(this.#used, payloadName) ? [{ name: payloadName, sql: PAYLOAD_TEXT, hidden: true }] : []),
    ];
    return { fieldsType: members.length > 0 ? `STRUCT(${members.join(", ")})` : undefined, columns };
  }

  #shown(members: readonly Member[]): Member[] {
    return members.filter(({ dropped, name }) => !dropped || isRevealed(this.#used, name));
  }

  #types(node: ColumnNode): Types {
    const both = (spell: (side: keyof Types) => string): Types => ({
      column: spell("column"),
      staged: spell("staged"),
    });
    switch (node.kind) {
      case "scalar": {
        const { sql } = node.scalar;
        if (isNumericText(node.type) && this.#isNamed(node)) this.#caveats.report("numbers-as-text", node.path);
        if (this.#rounded.has(node.id))
          this.#caveats.report(isTimeType(node.type) ? "rounded-times" : "rounded", node.path);
        return { column: sql, staged: sql === "BLOB" ? "VARCHAR" : sql };
      }
      case "inferred": {
        const { sql, caveats } = (this.#mixes.get(node.id) ?? new ScalarMix()).type({
          empty: "JSON",
          asJson: isReadAsJson(this.#used.asJson, node.path),
          untyped: true,
          decimalScale: node.type.kind === "decimal" ? node.type.scale : undefined,
        });
        for (const caveat of caveats) this.#caveats.report(caveat, node.path);
        return both(() => sql);
      }
      case "struct": {
        const members = this.#shown(node.members).map(({ name, node }) => ({ name, types: this.#types(node) }));
        return both(
          (side) => `STRUCT(${members.map(({ name, types }) => `${quoteName(name)} ${types[side]}`).join(", ")})`,
        );
      }
      default: {
        const inner = this.#types(node.inner);
        return both((side) => (node.kind === "list" ? `${inner[side]}[]` : `MAP(VARCHAR, ${inner[side]})`));
      }
    }
  }

  #isNamed(node: ColumnNode): boolean {
    const { names, all } = this.#used;
    return node.isRead(this.#used) && (all || names.has(node.path.at(-1)?.toLowerCase() ?? ""));
  }

  /** Decodes bytes to text if the query reads them as JSON. DuckDB would treat a BLOB as one string with no fields. */
  #decoded(node: ColumnNode, sql: string): string {
    if (node.type.kind === "bytes") return isReadAsJson(this.#used.asJson, node.path) ? `decode(${sql})` : sql;
    if (node.kind === "list") {
      const item = `item${node.id}`;
      const inner = this.#decoded(node.inner, item);
      return inner === item ? sql : `list_transform(${sql}, lambda ${item}: ${inner})`;
    }
    if (node.kind === "map") {
      const item = `item${node.id}`;
      const inner = this.#decoded(node.inner, item);
      return inner === item
        ? sql
        : `map(map_keys(${sql}), list_transform(map_values(${sql}), lambda ${item}: ${inner}))`;
    }
    if (node.kind !== "struct") return sql;
    const updates = this.#shown(node.members).flatMap(({ name, node }) => {
      const member = `(${sql}).${quoteName(name)}`;
      const decoded = this.#decoded(node, member);
      return decoded === member ? [] : [`${quoteName(name)} := ${decoded}`];
    });
    return updates.length === 0
      ? sql
      : `CASE WHEN ${sql} IS NOT NULL THEN struct_update(${sql}, ${updates.join()}) END`;
  }
}
