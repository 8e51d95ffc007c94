import { jsonField, parseJson } from "@pulsekit/support/net";
import { policyNamed } from "../policies/table.ts";
import type { PolicyName } from "../policies/values.ts";
import { describeFlaw, type Flaw, flawsOf, type Path } from "../shape.ts";
import { SetupError } from "./mistakes.ts";
import type { SchemaSetup, Setup, SetupDocument } from "./setup.ts";
import { DEFINED_TYPES, SETUP_SHAPE } from "./setup-shape.ts";

/** Where a set-up came from, if that was text. */
export type Source = Omit<SetupDocument, "setup"> | undefined;

export function refuseFlaws(flaws: Iterable<Flaw>, source: Source): void {
  const mistakes = Array.from(flaws, (flaw) => ({ line: source?.lineOf(flaw.path), message: describeFlaw(flaw) }));
  if (mistakes.length > 0) throw new SetupError(source?.name, mistakes);
}

/** Throws a `SetupError` unless the value fits the JSON Schema. */
export function requireSetupShape(value: unknown, source: Source): Setup {
  const version = jsonField(value, "version");
  // Stop here for a later version of the format: checking the rest would only list unknown keys.
  if (typeof version === "number" && version > 1) {
    const problem = `is ${version}, and this release of Pulsekit reads only version 1`;
    refuseFlaws([{ path: ["version"], problem }], source);
  }
  refuseFlaws(flawsOf(SETUP_SHAPE, value, []), source);
  return value as Setup;
}

/** Throws a `SetupError` unless the value fits the JSON Schema, and the rules that relate one field to another. */
export function requireSetup(value: unknown, source: Source): Setup {
  const setup = requireSetupShape(value, source);
  refuseFlaws(flawsBetweenFields(setup), source);
  return setup;
}

/** The members of an optional map, without those that are `undefined`. */
export function entriesOf<Value>(map: Readonly<Record<string, Value>> | null | undefined): [string, Value][] {
  return Object.entries(map ?? {}).filter(([, value]) => value !== undefined);
}

function* flawsBetweenFields(setup: Setup): Iterable<Flaw> {
  for (const [name, namespace] of entriesOf(setup.namespaces)) {
    yield* policyFlaws(namespace?.policies, ["namespaces", name, "policies"]);
    for (const [localName, topic] of entriesOf(namespace?.topics)) {
      const path = ["namespaces", name, "topics", localName];
      yield* policyFlaws(topic?.policies, [...path, "policies"]);
      const problem = topic?.schema && schemaProblem(topic.schema);
      if (problem) yield { path: [...path, "schema"], problem };
    }
    for (const [localName, topic] of entriesOf(namespace?.scalableTopics)) {
      const path = ["namespaces", name, "scalableTopics", localName];
      if (Object.hasOwn(namespace?.topics ?? {}, localName))
        yield { path, problem: "is under topics too, and a topic can be of only one kind" };
      const problem = topic?.schema && schemaProblem(topic.schema);
      if (problem) yield { path: [...path, "schema"], problem };
    }
  }
}

function* policyFlaws(policies: Readonly<Record<string, unknown>> | null | undefined, path: Path): Iterable<Flaw> {
  for (const [name, value] of entriesOf(policies)) {
    const problem = policyNamed(name as PolicyName).problemOf?.(value);
    if (problem) yield { path: [...path, name], problem };
  }
}

function schemaProblem({ type, definition, file }: SchemaSetup): string | undefined {
  if (file !== undefined) return "has a file, which is read only for a set-up that is itself a file. Give definition";
  if (!DEFINED_TYPES.includes(type))
    return definition ? `has a definition, and the type ${type} takes none` : undefined;
  if (!definition) return `needs definition or file for the type ${type}`;
  if (typeof definition === "string")
    return parseJson(definition) === undefined ? "has a definition that is not valid JSON" : undefined;
  return hasInexactNumber(definition)
    ? "has a number in its definition that would be rounded. Give the definition as text, or in a file"
    : undefined;
}

function hasInexactNumber(value: unknown): boolean {
  if (typeof value === "number") return !(Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  return typeof value === "object" && value !== null && Object.values(value).some(hasInexactNumber);
}
