import { Random } from "./random.ts";

const PRIMITIVES = ["boolean", "int", "long", "float", "double", "string", "bytes"];
const LOGICAL = [
  { type: "int", logicalType: "date" },
  { type: "int", logicalType: "time-millis" },
  { type: "long", logicalType: "time-micros" },
  ...["millis", "micros", "nanos"].flatMap((unit) => [
    { type: "long", logicalType: `timestamp-${unit}` },
    { type: "long", logicalType: `local-timestamp-${unit}` },
  ]),
  { type: "string", logicalType: "uuid" },
  { type: "bytes", logicalType: "big-decimal" },
  { type: "bytes", logicalType: "decimal", precision: 38, scale: 18 },
  { type: "bytes", logicalType: "decimal", precision: 4, scale: 4 },
  { type: "bytes", logicalType: "decimal", precision: 9 },
  { type: "long", logicalType: "unheard-of" },
  { type: "string", "avro.java.string": "String" },
];
const FIXED = [
  { size: 0 },
  { size: 3 },
  { size: 16, logicalType: "uuid" },
  { size: 12, logicalType: "duration" },
  { size: 9, logicalType: "decimal", precision: 20, scale: 2 },
];
const FIELD_NAMES = ["id", "größe", "constructor", "type", "_x", "toString", "length"];
const WIDER = {
  int: ["long", "float", "double"],
  long: ["float", "double"],
  float: ["double"],
  string: ["bytes"],
  bytes: ["string"],
};
const ADDED = [
  ["long", 2n ** 63n - 1n],
  ["float", 0.1],
  ["double", 3],
  ["double", "NaN"],
  ["bytes", "\u0000ÿ"],
  [["null", "string"], null],
  [["float", "double"], 1.1],
  [["null", "long"], 5],
  [{ type: "array", items: "float" }, [0.3]],
  [{ type: "map", values: "long" }, { a: 1 }],
  [{ type: "int", logicalType: "date" }, -1],
  [{ type: "long", logicalType: "timestamp-micros" }, 1_700_000_000_123_456],
  [{ type: "bytes", logicalType: "decimal", precision: 5, scale: 2 }, "ÿ\u0001"],
];

/** A record of nested, reused and recursive types. For JSON it has only what Jackson writes as the definition says. */
export function avroDefinition(seed: number, format: "avro" | "json") {
  const random = new Random(seed);
  const finished: string[] = [];
  const open: string[] = [];
  let count = 0;

  function named(body: (name: string) => object) {
    const [name, namespace] = [`T${count++}`, random.pick(["shop", "shop.inner", "other"])];
    const type = { name, namespace, ...body(`${namespace}.${name}`) };
    finished.push(`${namespace}.${name}`);
    return type;
  }

  function record(depth: number, size: number) {
    return named((name) => {
      open.push(name);
      const fields = Array.from({ length: size }, (_, i) => ({
        name: i < FIELD_NAMES.length && random.oneIn(4) ? FIELD_NAMES[i] : `f${i}`,
        type: random.oneIn(12) ? ["null", random.pick(open)] : random.oneIn(3) ? union(depth) : single(depth),
      }));
      open.pop();
      return { type: "record", fields };
    });
  }

  function union(depth: number) {
    if (format === "json" || random.oneIn(2)) return random.shuffle(["null", single(depth)]);
    const branches = new Map(random.oneIn(2) ? [["null", "null"]] : []);
    for (let i = random.below(4); i >= 0; i--) {
      const known = finished.length;
      const branch = single(depth);
      const name = branch.name ? `${branch.namespace}.${branch.name}` : (branch.type ?? branch);
      // A branch that is dropped takes the types that it defined with it.
      if (branches.has(name)) finished.length = known;
      else branches.set(name, branch);
    }
    return [...branches.values()];
  }

  function single(depth: number) {
    const inner = () => (random.oneIn(4) ? union(depth + 1) : single(depth + 1));
    const choice = random.below(depth < 3 ? 12 : 8);
    if (choice === 0) return named(() => ({ type: "enum", symbols: ["A", "B", "valueOf", "D"] }));
    if (choice === 1 && finished.length > 0) return random.pick(finished);
    if (choice === 2 && format === "avro") return named(() => ({ type: "fixed", ...random.pick(FIXED) }));
    if ((choice === 3 || choice === 4) && format === "avro") return random.pick(LOGICAL);
    if (choice === 8) return { type: "array", items: inner() };
    if (choice === 9) return { type: "map", values: inner() };
    return choice > 9 ? record(depth + 1, random.below(4) + Number(format === "json")) : random.pick(PRIMITIVES);
  }

  return record(0, 12);
}

/** A later version: fields are added, dropped and renamed, types widened and renamed, and symbols and branches removed. */
export function evolvedDefinition(definition: object, seed: number) {
  const random = new Random(-seed);
  const renamed = new Map<string, string>();
  const definesType = (type: unknown) => JSON.stringify(type).includes('"namespace"');

  function evolve(type, inUnion = false) {
    if (Array.isArray(type)) {
      const branches = type.map((branch) => evolve(branch, true));
      const kept = branches.filter((_, i) => i === 0 || definesType(type[i]) || !random.oneIn(25));
      return random.oneIn(3) && !definesType(type) ? kept.toReversed() : kept;
    }
    if (typeof type === "string") {
      if (inUnion || !WIDER[type] || !random.oneIn(2)) return renamed.get(type) ?? type;
      const wider = random.pick(WIDER[type]);
      return random.pick([wider, ["null", wider], random.shuffle([...WIDER[type], "boolean"]), [wider, type]]);
    }
    if (type.type === "array") return { ...type, items: evolve(type.items) };
    if (type.type === "map") return { ...type, values: evolve(type.values) };
    if (!type.name) return !inUnion && random.oneIn(4) ? ["null", type] : type;
    const next = { ...type };
    if (random.oneIn(4)) {
      Object.assign(next, { name: `${type.name}New`, aliases: [type.name] });
      renamed.set(`${type.namespace}.${type.name}`, `${type.namespace}.${next.name}`);
    }
    if (type.type === "enum")
      return { ...next, symbols: ["Z", "valueOf", "B", "A"], default: random.oneIn(8) ? undefined : "Z" };
    return type.type === "record" ? { ...next, fields: evolveFields(type.fields) } : next;
  }

  function evolveFields(fields) {
    const kept = fields
      .filter(({ type }) => definesType(type) || !random.oneIn(6))
      .map(({ name, type }) => ({
        ...(random.oneIn(5) ? { name: `${name}New`, aliases: [name] } : { name }),
        type: evolve(type),
      }));
    const [type, value] = random.pick(ADDED);
    return kept.toSpliced(random.below(kept.length + 1), 0, { name: "added", type, default: value });
  }

  return evolve(definition);
}
