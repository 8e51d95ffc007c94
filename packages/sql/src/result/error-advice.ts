/** DuckDB errors that have a remedy specific to topics, each with its remedy. */
const ADVICE: readonly (readonly [pattern: RegExp, advice: string])[] = [
  [
    /STRUCT\("?seconds"? BIGINT, "?nanos"? INTEGER\)/,
    "A google.protobuf.Timestamp is a struct: convert it with proto_timestamp(column), or a Duration with proto_duration(column).",
  ],
  [/cast \(TIMESTAMP -> (?:BIGINT|DOUBLE)\)/, "For a timestamp's milliseconds since 1970, write epoch_ms(column)."],
  [
    /No function matches.*\bBLOB\b/,
    "For bytes that hold text, write decode(column), or decode(column, 'replace') if some are not UTF-8.",
  ],
];

/** DuckDB's message, followed by what to do about it. */
export function withAdvice(message: string): string {
  // The lines after the first list candidates, or quote the query.
  const [cause = ""] = message.split("\n", 1);
  return [message, ...ADVICE.flatMap(([pattern, advice]) => (pattern.test(cause) ? [advice] : []))].join("\n");
}
