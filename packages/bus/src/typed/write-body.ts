import { describeError } from "@pulsekit/contracts";
import { andThen, type MaybeAsync, plainIssues } from "@pulsekit/support";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import { findDifference, isJson, throughJson } from "./json-values.ts";
import { type Refusal, readBody } from "./read-body.ts";
import { withoutUndeclared } from "./undeclared-fields.ts";

const WOULD_CHANGE =
  "it would arrive as another value. JSON carries only its own types, and where the schema names them, Dates and bigints";

export interface Writing {
  readonly json: unknown;
  readonly issues?: undefined;
}

/**
 * Validates a body that is to be sent, and returns its JSON form. What is sent is the validator's input, not its
 * output, because the receiver runs the same validator. A body is refused if the receiver would get a different output
 * from it.
 */
export function writeBody(schema: StandardSchemaV1, body: unknown): MaybeAsync<Writing | Refusal> {
  return andThen(schema["~standard"].validate(body), (result): MaybeAsync<Writing | Refusal> => {
    if (result.issues) return { issues: plainIssues(result.issues) };
    return andThen(
      withoutUndeclared(schema, body, result.value),
      (kept): MaybeAsync<Writing | Refusal> =>
        kept === undefined || isJson(kept) ? { json: kept } : writeAndReadBack(schema, kept, result.value),
    );
  });
}

async function writeAndReadBack(schema: StandardSchemaV1, body: unknown, output: unknown): Promise<Writing | Refusal> {
  let json: unknown;
  try {
    json = throughJson(body);
  } catch (error) {
    return { issues: [{ path: [], message: `it has no JSON form: ${describeError(error)}` }] };
  }
  const read = await readBody(schema, json);
  if (read.issues) return { issues: read.issues.map(({ path }) => ({ path, message: WOULD_CHANGE })) };
  if (findDifference(body, read.input) === undefined) return { json };
  // A validator that coerces makes the same output from another input.
  const again = await schema["~standard"].validate(body);
  const path = findDifference(output, read.value, again.issues ? output : again.value);
  return path === undefined ? { json } : { issues: [{ path, message: WOULD_CHANGE }] };
}
