import {
  BIGINT,
  BIGNUM,
  blobValue,
  DOUBLE,
  type DuckDBPreparedStatement,
  type DuckDBType,
  type DuckDBValue,
  HUGEINT,
  timestampValue,
} from "@duckdb/node-api";
import { PulsekitError } from "@pulsekit/contracts";
import type { QueryOptions, SqlParameter } from "./types.ts";

export type Parameters = NonNullable<QueryOptions["params"]>;

/** Binds the parameters that the statement uses, and ignores the rest. */
export function bind(statement: DuckDBPreparedStatement, params: Parameters): void {
  for (let index = 1; index <= statement.parameterCount; index++) {
    const value = parameter(params, nameAt(statement, index));
    statement.bindValue(index, toDuckDb(value), numberType(value));
  }
}

/** The value of `$name`, or of `$1` and the first `?` for the name "1". */
export function parameter(params: Parameters, name: string): SqlParameter {
  const key = Array.isArray(params) ? String(Number(name) - 1) : name;
  const value = new Map<string, SqlParameter>(Object.entries(params)).get(key);
  if (value === undefined)
    throw new PulsekitError("INVALID_QUERY", `The query uses $${name}: give its value in params`);
  return value;
}

function nameAt(statement: DuckDBPreparedStatement, index: number): string {
  try {
    return statement.parameterName(index);
  } catch (cause) {
    const message = `The query skips $${index}: number its parameters from $1, with no gaps`;
    throw new PulsekitError("INVALID_QUERY", message, { cause });
  }
}

function toDuckDb(value: SqlParameter): DuckDBValue {
  if (value instanceof Date) return timestampValue(BigInt(value.getTime()) * 1000n);
  return value instanceof Uint8Array ? blobValue(value) : value;
}

/** The binding would make every bigint a HUGEINT, which few functions take, and every whole number a BIGINT at most. */
function numberType(value: SqlParameter): DuckDBType | undefined {
  if (typeof value === "number") return Math.abs(value) >= 2 ** 63 ? DOUBLE : undefined;
  if (typeof value !== "bigint") return undefined;
  if (BigInt.asIntN(64, value) === value) return BIGINT;
  return BigInt.asIntN(128, value) === value ? HUGEINT : BIGNUM;
}
