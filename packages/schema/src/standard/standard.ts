import { isDeepStrictEqual } from "node:util";
import type { Schema, SchemaInfo } from "@pulsekit/contracts";
import { andThen, refuseUnknownOptions, withNearName } from "@pulsekit/support";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import { avroInfo, parseAvro } from "../avro/parse.ts";
import { decodeFailed, invalidSchema, invalidValue, parsing } from "../errors.ts";
import { parseExactJson } from "../exact-json.ts";
import { checkJson, readText } from "../json.ts";
import { JsonDates } from "../json-dates.ts";
import { Mismatch } from "../mismatch.ts";
import { isObject } from "../shape.ts";
import { failingAs, Validation } from "../validation.ts";
import { type ArkNode, arkTypeForm } from "./arktype.ts";
import { definitionForm } from "./definition-form.ts";
import { deriveDefinition } from "./derive.ts";
import { describeValidator } from "./describe.ts";
import type { Form } from "./form.ts";
import { Outgoing } from "./outgoing.ts";
import { revive } from "./revive.ts";
import { type ValibotNode, valibotForm } from "./valibot.ts";
import { writeJson } from "./write.ts";
import { type ZodNode, zodForm } from "./zod.ts";

/** What a `standardSchema` registers. */
export interface StandardSchemaOptions {
  /**
   * The Avro document to register, such as the one for a Java class. Values are also checked against it. Default: a
   * document derived from the validator, which must then come from Zod, Valibot or ArkType.
   */
  readonly definition?: string | object | undefined;
}

/** The version of the rules by which a definition is derived and its values are spelt. */
const DERIVED = { "pulsekit.standardSchema": "1" };

/**
 * A JSON schema made from a validator. It registers a definition with the broker. You send the validator's input, and
 * only its declared fields are written. You receive the validator's output, with dates and bigints restored. A value
 * that could not be read back unchanged is refused with `INVALID_VALUE`. Throws `INVALID_SCHEMA`.
 */
export function standardSchema<Input, T>(
  validator: StandardSchemaV1<Input, T>,
  options?: StandardSchemaOptions,
): Schema<T, unknown extends Input ? T : Input>;
export function standardSchema(validator: StandardSchemaV1, options: StandardSchemaOptions = {}): Schema<unknown> {
  const usage = "standardSchema takes a validator, and then { definition }";
  const validation = new Validation(validator);
  if (!isObject(options as unknown)) throw invalidSchema(usage);
  refuseUnknownOptions(options, { definition: true }, (name) =>
    invalidSchema(withNearName(usage, name, ["definition"])),
  );
  const given = options.definition === undefined ? undefined : avroInfo("Json", options.definition);
  const shape = given && parseAvro(given);
  // Parsed as a JSON schema, the definition loses its logical types and unions. So it is also parsed as Avro.
  const declared = given && parseAvro({ ...given, type: "Avro" });
  const known = formOf(validator);
  const form = known ?? (declared && definitionForm(declared));
  if (!form) {
    throw invalidSchema(
      `a definition is derived from Zod, Valibot and ArkType only; for ${validator["~standard"].vendor}, pass { definition }`,
    );
  }

  const inputOf = (text: string): unknown => revive(form, parseExactJson(text), new JsonDates(text), declared);
  const outputOf = (input: unknown): unknown => (known ? validation.run(input) : validation.runOnJson(input, true));

  const write = (value: unknown): string | Promise<string> => {
    let outgoing: Outgoing;
    try {
      outgoing = new Outgoing(form, value);
    } catch (error) {
      if (!(error instanceof Mismatch)) throw error;
      // If the validator refuses the value too, prefer its message, which the user knows and may have written.
      return andThen(validation.run(value), () => {
        throw error;
      });
    }
    const text = writeJson(outgoing.value);
    const back = outgoing.ambiguous || !known ? inputOf(text) : undefined;
    const isCertain = back === undefined || isDeepStrictEqual(back, outgoing.value);
    return andThen(validation.run(outgoing.value), (output) => {
      if (shape) checkJson(shape, text);
      if (isCertain) return text;
      const read = failingAs(
        (cause) => new Error("it would be read back as another type, which the validator refuses", { cause }),
        () => outputOf(back),
      );
      return andThen(read, (again) => {
        if (isDeepStrictEqual(again, output)) return text;
        throw differenceOf(output, again);
      });
    });
  };

  return {
    info: given ?? derivedInfo(form),
    detaches: true,
    encode: (value) =>
      failingAs(
        (cause) => invalidValue("JSON", cause),
        () => write(value),
      ),
    decode: (message) =>
      failingAs(
        (cause) => decodeFailed("JSON", message, cause),
        () => outputOf(inputOf(readText(message.data))),
      ),
  };
}

function formOf(validator: StandardSchemaV1): Form | undefined {
  // A wrapper may pass on a library's `~standard` and nothing else.
  switch (validator["~standard"].vendor) {
    case "zod":
      return "_zod" in validator || "_def" in validator ? describeValidator(validator as ZodNode, zodForm) : undefined;
    case "valibot":
      return "kind" in validator ? describeValidator(validator as ValibotNode, valibotForm) : undefined;
    case "arktype":
      return "internal" in validator ? describeValidator(validator.internal as ArkNode, arkTypeForm) : undefined;
    default:
      return undefined;
  }
}

function derivedInfo(form: Form): SchemaInfo {
  const definition = parsing("the validator", () => JSON.stringify(deriveDefinition(form)));
  if (definition === "[]") throw invalidSchema("the validator takes no value but null, which is a tombstone");
  return { ...avroInfo("Json", definition), properties: DERIVED };
}

function differenceOf(sent: unknown, read: unknown): unknown {
  if (Array.isArray(sent) && Array.isArray(read)) {
    const index = sent.findIndex((item, at) => !isDeepStrictEqual(item, read[at]));
    if (index >= 0) return Mismatch.under(index, differenceOf(sent[index], read[index]));
  } else if (isObject(sent) && isObject(read)) {
    const key = Object.keys(sent).find((name) => !isDeepStrictEqual(sent[name], read[name]));
    if (key !== undefined) return Mismatch.under(key, differenceOf(sent[key], read[key]));
  }
  return new Mismatch("it would be read back as another type, since both look alike in JSON");
}
