import { argumentsOf, type Expression, expressionsIn, functionOf, type Statement } from "../../plan/ast.ts";

const READS_JSON =
  /^(?:->>|json|from_json.*|json_(?:extract.*|value|exists|contains|keys|type|valid|structure|array_length|transform.*|each|tree|pretty|merge_patch))$/i;
/** Functions that give one of their first argument's values. */
const PICKS_VALUE = /^(?:unnest|(?:any|first|last|nth)_value|first|last|lag|lead|arg_m(?:in|ax)|m(?:in|ax)_by)$/;

interface Operator extends Expression {
  /** DuckDB parses `a->'b'` as a lambda. */
  readonly lhs?: Expression;
}

/** In lower case, the names of the columns and fields that a statement reads as JSON, as in `name->>'$.a'`. */
export function jsonOperands(statement: Statement): Set<string> {
  const expressions: Operator[] = expressionsIn(statement, "all");
  const names = new Set(expressions.flatMap(operandNames).map((name) => name.toLowerCase()));
  // The loop also visits the names that it adds, and so follows aliases through subqueries.
  for (const name of names) {
    for (const expression of expressions)
      if (expression.alias.toLowerCase() === name)
        for (const source of namesOf(expression)) names.add(source.toLowerCase());
  }
  return names;
}

function operandNames(expression: Operator): string[] {
  if (expression.class === "LAMBDA") return expression.expr?.class === "CONSTANT" ? namesOf(expression.lhs) : [];
  if (expression.class === "CAST")
    return expression.type_expr?.type_name.toLowerCase() === "json" ? namesOf(expression.child) : [];
  if (!READS_JSON.test(functionOf(expression))) return [];
  // `name.json_keys()` has its operand in the function's path.
  const receiver = expression.qualified_name?.path?.at(-2);
  return receiver === undefined ? namesOf(argumentsOf(expression)[0]) : [receiver];
}

/** The names of the columns or fields whose value an expression returns, whole or as an item of a list. */
function namesOf(expression: Operator | undefined): string[] {
  if (!expression) return [];
  const { type, children = [], case_checks, else_expr, column_names = [] } = expression;
  if (type === "STRUCT_EXTRACT") return [children[1]?.literal?.text ?? ""];
  if (type === "ARRAY_EXTRACT") return namesOf(children[0]);
  if (type === "OPERATOR_COALESCE") return children.flatMap(namesOf);
  if (case_checks) return [...case_checks.map(({ then_expr }) => then_expr), else_expr].flatMap(namesOf);
  if (PICKS_VALUE.test(functionOf(expression))) return namesOf(argumentsOf(expression)[0] ?? children[0]);
  return column_names.slice(-1);
}
