/** An Avro record schema, as a literal from which the value's type is inferred. */
export interface AvroDefinition {
  readonly type: "record";
  readonly name: string;
  readonly fields: readonly { readonly name: string; readonly type: unknown; readonly [attribute: string]: unknown }[];
  readonly [attribute: string]: unknown;
}

/**
 * The type of the values that an Avro definition describes. It is `unknown` for a reference to a named type, for a
 * union that is more than nullable, and for a logical type in JSON.
 */
export type AvroValue<D, Format extends "avro" | "json" = "avro"> = D extends "null"
  ? null
  : D extends "boolean"
    ? boolean
    : D extends "int" | "float" | "double"
      ? number
      : D extends "long"
        ? bigint
        : D extends "string" | { readonly type: "string" }
          ? string
          : [Format, D] extends ["json", { readonly logicalType: string }]
            ? unknown
            : D extends "bytes" | { readonly type: "fixed" }
              ? Buffer
              : D extends readonly ["null", infer Other] | readonly [infer Other, "null"]
                ? AvroValue<Exclude<Other, "null">, Format> | null
                : D extends { readonly type: "enum"; readonly symbols: readonly (infer Name)[] }
                  ? Name
                  : D extends { readonly type: "array"; readonly items: infer Items }
                    ? AvroValue<Items, Format>[]
                    : D extends { readonly type: "map"; readonly values: infer Values }
                      ? Record<string, AvroValue<Values, Format>>
                      : D extends AvroDefinition
                        ? { [Field in D["fields"][number] as Field["name"]]: AvroValue<Field["type"], Format> }
                        : D extends { readonly type: infer Inner }
                          ? AvroValue<Inner, Format>
                          : unknown;
