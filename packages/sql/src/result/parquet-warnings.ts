import { type DuckDBType, DuckDBTypeId } from "@duckdb/node-api";
import type { Parameters } from "../parameters.ts";
import { quoteName, quoteText } from "../quote.ts";
import type { Session } from "../session.ts";
import type { QueryWarning } from "../types.ts";

/** The types whose Parquet form makes Spark refuse the file, each with what to do about it. */
const UNREADABLE = new Map<DuckDBTypeId, string>([
  [DuckDBTypeId.INTERVAL, "Parquet also cuts it to milliseconds. Take its seconds with epoch()"],
  [DuckDBTypeId.TIME, "Cast it to VARCHAR"],
  [DuckDBTypeId.TIME_NS, "Cast it to VARCHAR"],
  [DuckDBTypeId.TIME_TZ, "Parquet also turns it into UTC. Cast it to VARCHAR"],
  [DuckDBTypeId.TIMESTAMP_NS, "Cast it to TIMESTAMP, or to VARCHAR for every digit"],
  [DuckDBTypeId.TIMESTAMP_TZ_NS, "Cast it to TIMESTAMPTZ, or to VARCHAR for every digit"],
  [DuckDBTypeId.UUID, "Cast it to VARCHAR"],
]);

/** Warns of what another engine would lose or refuse in `file`, to which the rows of `query` have been written. */
export async function parquetWarnings(
  session: Session,
  query: string,
  params: Parameters | undefined,
  file: string,
): Promise<QueryWarning[]> {
  const empty = await session.stream(`${query} LIMIT 0`, params);
  const [names, types] = [empty.columnNames(), empty.columnTypes()];
  // The connection runs nothing else until a stream has been read to its end.
  await session.guard(() => empty.getRows());
  const warnings: QueryWarning[] = [];
  for (const [index, type] of types.entries()) {
    const name = names[index] ?? "";
    for (const leaf of new Map(leavesOf(type).map((each) => [each.typeId, each])).values()) {
      const remedy = UNREADABLE.get(leaf.typeId);
      const message = `Spark cannot read this file, because of the ${leaf.toString()} in the column ${quoteName(name)}. ${remedy}.`;
      if (remedy) warnings.push({ code: "PARQUET_TYPE", topic: "", message });
    }
    const rounded = roundedTest(`#${index + 1}`, type);
    if (!rounded) continue;
    const found = await session.rows(`SELECT 1 FROM read_parquet(${quoteText(file)}) WHERE ${rounded} LIMIT 1`);
    const message = `The file holds the HUGEINT in the column ${quoteName(name)} as a DOUBLE, which rounds numbers as large as some of these. Cast it to DECIMAL(38,0) for every digit.`;
    if (found.length > 0) warnings.push({ code: "ROUNDED_NUMBERS", topic: "", message });
  }
  return warnings;
}

function leavesOf(type: DuckDBType): DuckDBType[] {
  if (type.typeId === DuckDBTypeId.MAP) return [type.keyType, type.valueType].flatMap(leavesOf);
  if (type.typeId === DuckDBTypeId.UNION) return type.memberTypes.flatMap(leavesOf);
  if ("valueType" in type) return leavesOf(type.valueType);
  return "entryTypes" in type ? type.entryTypes.flatMap(leavesOf) : [type];
}

/** A SQL condition that is true if `value`, read from the file, has a 128-bit integer too large for a double. */
function roundedTest(value: string, type: DuckDBType): string | undefined {
  const inList = (list: string, items: DuckDBType): string | undefined => {
    const test = roundedTest("item", items);
    return test && `list_bool_or(list_transform(${list}, lambda item: ${test}))`;
  };
  const inStruct = (members: readonly DuckDBType[], first: number): string | undefined =>
    anyOf(members.map((member, at) => roundedTest(`struct_extract_at(${value}, ${first + at})`, member)));

  if (type.typeId === DuckDBTypeId.HUGEINT || type.typeId === DuckDBTypeId.UHUGEINT)
    return `abs(${value}) > ${Number.MAX_SAFE_INTEGER}`;
  if (type.typeId === DuckDBTypeId.MAP)
    return anyOf([inList(`map_keys(${value})`, type.keyType), inList(`map_values(${value})`, type.valueType)]);
  // The file has a union as a struct, with the tag first.
  if (type.typeId === DuckDBTypeId.UNION) return inStruct(type.memberTypes, 2);
  if ("valueType" in type) return inList(value, type.valueType);
  return "entryTypes" in type ? inStruct(type.entryTypes, 1) : undefined;
}

function anyOf(tests: readonly (string | undefined)[]): string | undefined {
  return tests.filter(Boolean).join(" OR ") || undefined;
}
