import type { JsonSchema } from "./json-schema.ts";

const PREFIX = "#/components/schemas/";

interface Component {
  readonly reference: JsonSchema;
  /** Rewrites the references in a part of the schema, so that the part can be used elsewhere in the document. */
  readonly adopt: (part: JsonSchema) => JsonSchema;
}

/**
 * The named schemas of an OpenAPI document. The references in a validator's JSON Schema are relative to that schema's
 * own root, so they are rewritten to point into the document.
 */
export class Components {
  readonly schemas: Record<string, JsonSchema> = {};
  readonly #added = new Map<string, Component>();

  add(wanted: string, root: JsonSchema): Component {
    const key = `${wanted} ${JSON.stringify(root)}`;
    const known = this.#added.get(key);
    if (known !== undefined) return known;
    const name = this.#reserve(wanted);
    const definitions = Object.entries(root.$defs ?? {}).map(([id, schema]) => ({
      id,
      schema,
      own: this.#reserve(`${name}.${id}`),
    }));
    const targets = new Map([["#", name]]);
    for (const { id, own } of definitions) {
      const escaped = id.replaceAll("~", "~0").replaceAll("/", "~1");
      for (const spelling of [id, escaped, encodeURIComponent(escaped)]) targets.set(`#/$defs/${spelling}`, own);
    }
    const adopt = ({ $schema: _dialect, $defs: _definitions, ...part }: JsonSchema): JsonSchema =>
      JSON.parse(JSON.stringify(part), (keyword, value: unknown) => {
        const target = keyword === "$ref" && typeof value === "string" ? targets.get(value) : undefined;
        return target === undefined ? value : PREFIX + target;
      }) as JsonSchema;
    this.schemas[name] = adopt(root);
    for (const { schema, own } of definitions) this.schemas[own] = adopt(schema);
    const component = { reference: { $ref: PREFIX + name }, adopt };
    this.#added.set(key, component);
    return component;
  }

  #reserve(wanted: string): string {
    const allowed = wanted.replaceAll(/[^\w.-]/g, "_");
    let name = allowed;
    for (let count = 2; Object.hasOwn(this.schemas, name); count++) name = `${allowed}_${count}`;
    this.schemas[name] = {};
    return name;
  }
}
