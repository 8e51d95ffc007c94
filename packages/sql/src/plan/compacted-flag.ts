import { PulsekitError } from "@pulsekit/contracts";
import { COMPACTED_FLAG } from "../column-names.ts";
import { type Parameters, parameter } from "../parameters.ts";
import { conjunctsOf, type Expression, expressionsIn, isColumn, partsOf, type SelectNode } from "./ast.ts";
import { candidatesFor, type References, type TopicReference } from "./references.ts";

export interface FlagChoices {
  /** The value that the query states for a reference, if it states one. */
  readonly stated: Map<TopicReference, boolean>;
  /** The conditions that state them. They hold for every row that is read. */
  readonly conditions: Set<Expression>;
}

const EQUALITY = new Map([
  ["COMPARE_EQUAL", true],
  ["COMPARE_NOT_DISTINCT_FROM", true],
  ["COMPARE_NOTEQUAL", false],
  ["COMPARE_DISTINCT_FROM", false],
]);

/**
 * Decides which references read the compacted view. The flag chooses how a topic is read, and so cannot vary by row as
 * a real column does. A query that treats it as if it could is refused.
 */
export function readFlags({ topics, selects }: References, params: Parameters): FlagChoices {
  const choices: FlagChoices = { stated: new Map(), conditions: new Set() };
  for (const select of selects) {
    const joins = partsOf(select.from_table).map((scope) => ({ scope, clause: scope.condition }));
    for (const { scope, clause } of [{ scope: select.from_table, clause: select.where_clause }, ...joins]) {
      for (const condition of conjunctsOf(clause)) {
        const test = flagTest(condition, params);
        const [reference, other] = test ? candidatesFor(test.column, partsOf(scope), topics) : [];
        if (!test || !reference) continue;
        if (other) throw unclear(`several topics have it. Say whose it is, as in alias.${COMPACTED_FLAG} = true`);
        if (choices.stated.get(reference) === !test.value)
          throw unclear(`it is both true and false for ${reference.topic}. Name the topic twice to read it both ways`);
        choices.stated.set(reference, test.value);
        choices.conditions.add(condition);
      }
    }
  }
  // Once it is stated, the flag is an ordinary constant.
  for (const select of selects) {
    for (const column of computedUses(select, selects)) {
      const near = candidatesFor(column, partsOf(select.from_table), topics);
      const open = (near.length > 0 ? near : topics).find((reference) => !choices.stated.has(reference));
      if (!open) continue;
      throw unclear(
        `it chooses how ${open.topic} is read, so it cannot depend on a row or be set from another SELECT. ` +
          `Put ${COMPACTED_FLAG} = true (or false) in the WHERE or ON of the SELECT that names the topic, joined to other conditions by AND`,
      );
    }
  }
  return choices;
}

/** Reads `flag`, `NOT flag`, `flag = true`, `flag IS NOT FALSE` and the like. */
function flagTest(condition: Expression, params: Parameters): { column: Expression; value: boolean } | undefined {
  const { type, children, left, right, child, type_expr } = condition;
  if (type === "OPERATOR_CAST" && type_expr?.type_name === "BOOLEAN" && child) return flagTest(child, params);
  if (type === "OPERATOR_NOT" && children?.[0]) {
    const test = flagTest(children[0], params);
    return test && { column: test.column, value: !test.value };
  }
  const equal = EQUALITY.get(type);
  if (equal !== undefined && left && right) {
    const test = flagTest(left, params) ?? flagTest(right, params);
    const constant = test && (booleanOf(left, params) ?? booleanOf(right, params));
    if (!test || constant === undefined) return undefined;
    return { column: test.column, value: test.value === (constant === equal) };
  }
  return isColumn(condition, COMPACTED_FLAG) ? { column: condition, value: true } : undefined;
}

function booleanOf({ literal, identifier }: Expression, params: Parameters): boolean | undefined {
  if (literal?.kind === "BOOLEAN") return literal.text === "true";
  const value = identifier === undefined ? undefined : parameter(params, identifier);
  return typeof value === "boolean" ? value : undefined;
}

/** The uses of the flag that do more than show, group or sort by it. */
function computedUses(select: SelectNode, selects: readonly SelectNode[]): Expression[] {
  const uses = expressionsIn(select, "own").filter((expression) => isColumn(expression, COMPACTED_FLAG));
  if (uses.length === 0) return uses;
  const ordered = select.modifiers.flatMap(({ orders = [] }) => orders.map(({ expression }) => expression));
  const shown = new Set([...select.select_list, ...select.group_expressions, ...ordered]);
  const filters = selects.flatMap(({ where_clause }) => (where_clause ? expressionsIn(where_clause, "own") : []));
  const filteredByAlias = ({ alias }: Expression): boolean =>
    alias !== "" && filters.some((expression) => isColumn(expression, alias.toLowerCase()));
  return uses.filter((use) => !shown.has(use) || filteredByAlias(use));
}

function unclear(reason: string): PulsekitError {
  return new PulsekitError("UNCLEAR_COMPACTED_FLAG", `This use of ${COMPACTED_FLAG} has no clear meaning: ${reason}.`);
}
