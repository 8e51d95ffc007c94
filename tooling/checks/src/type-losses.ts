// Plain assignability cannot judge a release: it misses a dropped optional member and a narrowed parameter of a method,
// and it objects to every new method of a type that appears in an argument. So this walks both versions side by side,
// knowing which way each value travels, and leaves only the innermost types to the compiler.
// TypeScript 7 has no stable interface for programs, hence version 6.
import ts from "@typescript/typescript6";

/** Who makes a value. We must accept all that users could make, and give them all that they could rely on. */
export type Maker = "users" | "we";

export interface Surfaces {
  readonly checker: ts.TypeChecker;
  /** Whether a symbol is the baseline's, and not Node's or a library's. */
  isReleased(symbol: ts.Symbol): boolean;
  /** Whether a type belongs to a package that promises users nothing. */
  isUnpromised(symbol: ts.Symbol): boolean;
  /** For a released type that users pass back to us but never build, its present form. */
  successorOf(released: ts.Symbol): ts.Type | undefined;
}

const NAMED = ts.SymbolFlags.Interface | ts.SymbolFlags.Class;

const other = (maker: Maker): Maker => (maker === "we" ? "users" : "we");
const partsOf = (type: ts.Type) => (type.isIntersection() ? type.types : [type]);
const choicesOf = (type: ts.Type) => (type.isUnion() ? type.types : [type]);
const memberOf = (type: ts.Type, like: ts.Symbol) =>
  type.getProperties().find((member) => member.escapedName === like.escapedName);
const isOptional = (symbol: ts.Symbol) => (symbol.flags & ts.SymbolFlags.Optional) !== 0;
const isReadonly = ({ valueDeclaration }: ts.Symbol) =>
  valueDeclaration !== undefined && (ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.Readonly) !== 0;
const isObject = (type: ts.Type) => partsOf(type).some((part) => part.flags & ts.TypeFlags.Object);
const isIndexed = (type: ts.Type): type is ts.IndexedAccessType => (type.flags & ts.TypeFlags.IndexedAccess) !== 0;
const isKeyOf = (type: ts.Type): type is ts.IndexType => (type.flags & ts.TypeFlags.Index) !== 0;
const isNoInfer = (type: ts.Type): type is ts.SubstitutionType => (type.flags & ts.TypeFlags.Substitution) !== 0;
const isReference = (type: ts.Type): type is ts.TypeReference => isObject(type) && "target" in type;

/** Tuples with labels are a new type wherever they are written, so they are compared by their shape. */
function isSameContainer(old: ts.GenericType, now: ts.GenericType): boolean {
  const shapeOf = (type: ts.GenericType) =>
    "elementFlags" in type && "readonly" in type ? String([type.readonly, type.elementFlags]) : type;
  return shapeOf(old) === shapeOf(now);
}

/** Finds what a present type has lost against its released form. Each loss starts with the way to it, as in `.send()`. */
export class TypeLosses {
  /** Who was seen to make each released type. */
  readonly makers: Map<ts.Symbol, Set<Maker>> = new Map();
  readonly #surfaces: Surfaces;
  readonly #checker: ts.TypeChecker;
  readonly #known = {
    we: new Map<ts.Type, Map<ts.Type, string[]>>(),
    users: new Map<ts.Type, Map<ts.Type, string[]>>(),
  };
  /** What each present type parameter stands for: its released twin or, if it is new, its default. */
  readonly #meanings = new Map<ts.Type, ts.Type>();

  constructor(surfaces: Surfaces) {
    this.#surfaces = surfaces;
    this.#checker = surfaces.checker;
  }

  of(old: ts.Type, present: ts.Type, maker: Maker): string[] {
    // `NoInfer<T>` only guides inference, and takes and gives what T does.
    if (isNoInfer(old)) return this.of(old.baseType, present, maker);
    if (isNoInfer(present)) return this.of(old, present.baseType, maker);
    const now = this.#meaningOf(present);
    if (old === now) return [];
    const symbol = old.aliasSymbol ?? old.getSymbol();
    if (symbol && this.#surfaces.isUnpromised(symbol)) return [];
    if (symbol) this.makers.set(symbol, (this.makers.get(symbol) ?? new Set<Maker>()).add(maker));
    const known = this.#known[maker].get(old) ?? new Map<ts.Type, string[]>();
    this.#known[maker].set(old, known);
    // A type that contains itself counts as sound while it is being compared.
    if (!known.has(now)) known.set(now, []).set(now, this.#compare(old, now, maker));
    return known.get(now) ?? [];
  }

  /** Also pairs the parameters, so it comes before the types that use them. */
  ofTypeParameters(old: readonly ts.TypeParameter[], now: readonly ts.TypeParameter[]): string[] {
    const unknown = this.#checker.getUnknownType();
    const limit = (parameter: ts.Type) => parameter.getConstraint() ?? unknown;
    for (const [index, parameter] of now.entries()) {
      const meaning = old[index] ?? parameter.getDefault() ?? limit(parameter);
      this.#meanings.set(parameter, this.#meaningOf(meaning));
    }
    if (old.length > 0 && now.slice(old.length).some((added) => !added.getDefault()))
      return [" needs another type argument"];
    return old.flatMap((parameter, index) => {
      const [twin, fallback] = [now[index], parameter.getDefault()];
      const losses = twin
        ? [
            ...this.of(limit(parameter), limit(twin), "users"),
            ...(fallback ? this.of(fallback, twin.getDefault() ?? unknown, "we") : []),
          ]
        : [" is gone"];
      return within(`<${parameter.symbol.name}>`, losses);
    });
  }

  #meaningOf(type: ts.Type): ts.Type {
    const plain = this.#onlyElement(type) ?? type;
    return this.#meanings.get(plain) ?? plain;
  }

  /** `[T][Index]` is `T`, spelt so that the compiler infers nothing from it. */
  #onlyElement(type: ts.Type): ts.Type | undefined {
    if (!isIndexed(type) || !this.#checker.isTupleType(type.objectType) || !isReference(type.objectType))
      return undefined;
    const elements = this.#checker.getTypeArguments(type.objectType);
    return elements.length === 1 ? elements[0] : undefined;
  }

  #compare(old: ts.Type, now: ts.Type, maker: Maker): string[] {
    const checker = this.#checker;
    if (old.isUnion() || now.isUnion()) return this.#union(old, now, maker);
    // A table that types are looked up in, such as that of events, may gain entries whoever makes their values.
    if (isIndexed(old) && isIndexed(now)) return this.#members(old.objectType, now.objectType, maker);
    // A conditional type has no shape until it is given arguments. The baseline's samples.d.ts gives it some.
    if (old.flags & now.flags & ts.TypeFlags.Conditional && old.aliasSymbol?.name === now.aliasSymbol?.name) return [];
    if (!isObject(old) || !isObject(now)) return this.#isSameKeys(old, now) ? [] : this.#assignable(old, now, maker);

    const symbol = old.getSymbol();
    const successor = symbol && maker === "users" ? this.#surfaces.successorOf(symbol) : undefined;
    if (successor) return successor.symbol === now.symbol ? [] : this.#assignable(successor, now, maker);
    const isForeign = symbol && symbol.flags & NAMED && !this.#surfaces.isReleased(symbol);
    if (!isForeign && !checker.isTupleType(old)) return this.#object(old, now, maker);

    if (!isReference(old) || !isReference(now)) return this.#assignable(old, now, maker);
    const mayBeReadonly = maker === "users" ? now : old;
    const areArrays = checker.isArrayType(old) && checker.isArrayType(now);
    if (!isSameContainer(old.target, now.target) && !(areArrays && mayBeReadonly.symbol.name === "ReadonlyArray"))
      return this.#assignable(old, now, maker);
    // Promise, Array, Map and their kin pass their contents along in the same direction.
    const contents = checker.getTypeArguments(now);
    return checker
      .getTypeArguments(old)
      .slice(0, old.target.typeParameters?.length ?? 0)
      .flatMap((content, index) => this.of(content, contents[index] ?? content, maker));
  }

  /** The compiler cannot relate `keyof T` or `keyof T & string` in the two versions, as each has its own `T`. */
  #isSameKeys(old: ts.Type, now: ts.Type): boolean {
    const [olds, nows] = [partsOf(old), partsOf(now)];
    const isSame = (was: ts.Type, is: ts.Type | undefined) =>
      was === is || (is !== undefined && isKeyOf(was) && isKeyOf(is) && was.type === this.#meaningOf(is.type));
    return olds.length === nows.length && olds.every((part, index) => isSame(part, nows[index]));
  }

  #assignable(old: ts.Type, now: ts.Type, maker: Maker): string[] {
    const [given, taken] = maker === "we" ? [now, old] : [old, now];
    if (this.#checker.isTypeAssignableTo(given, taken) || taken.flags & ts.TypeFlags.Void) return [];
    return [` was ${this.#checker.typeToString(old)}, and is now ${this.#checker.typeToString(now)}`];
  }

  #union(old: ts.Type, now: ts.Type, maker: Maker): string[] {
    const [olds, nows] = [choicesOf(old), choicesOf(now)];
    const name = (type: ts.Type) => this.#checker.typeToString(type);
    // An object that finds no match is described by its nearest one.
    const match = (member: ts.Type, among: readonly ts.Type[], losses: (each: ts.Type) => string[], loss: string) => {
      if (among.some((each) => losses(each).length === 0)) return [];
      return (
        fewest(among.filter((each) => isObject(each) && isObject(member)).map(losses)) ?? [` ${loss} ${name(member)}`]
      );
    };
    if (maker === "users")
      return olds.flatMap((member) => match(member, nows, (each) => this.of(member, each, maker), "no longer takes"));

    // Error codes and tagged kinds are open lists: a program may name any that was there, and must expect new ones.
    const cases = new Set(olds.flatMap((member) => this.#caseOf(member) ?? []));
    const present = new Set(nows.flatMap((member) => this.#caseOf(member) ?? []));
    return [
      ...[...cases].filter((each) => !present.has(each)).map((each) => ` no longer has the case "${each}"`),
      ...nows.flatMap((member) => {
        const tag = this.#caseOf(member);
        if (tag !== undefined && cases.size > 0 && !cases.has(tag)) return [];
        return match(member, olds, (each) => this.of(each, member, maker), "may now be");
      }),
    ];
  }

  /** The text of a string literal, or of the one that tags an object. */
  #caseOf(type: ts.Type): string | undefined {
    const tags = isObject(type) ? ["type", "kind"].flatMap((name) => type.getProperty(name) ?? []) : [];
    return [...partsOf(type), ...tags.map((tag) => this.#checker.getTypeOfSymbol(tag))].find((each) =>
      each.isStringLiteral(),
    )?.value;
  }

  #members(old: ts.Type, now: ts.Type, maker: Maker): string[] {
    const checker = this.#checker;
    return old.getProperties().flatMap((member) => {
      const twin = memberOf(now, member);
      const path = `.${checker.symbolToString(member)}`;
      if (!twin) return [`${path} is gone`];
      if (member.flags & ts.SymbolFlags.Prototype) return [];
      if (maker === "users" && isOptional(member) && !isOptional(twin)) return [`${path} is now required`];
      if (maker === "we" && !isReadonly(member) && isReadonly(twin)) return [`${path} is now read-only`];
      return within(path, this.of(checker.getTypeOfSymbol(member), checker.getTypeOfSymbol(twin), maker));
    });
  }

  #object(old: ts.Type, now: ts.Type, maker: Maker): string[] {
    const losses = this.#members(old, now, maker);
    for (const member of maker === "users" ? now.getProperties() : []) {
      // An API report leaves out a class's private members.
      if (member.name.startsWith("#")) continue;
      if (!isOptional(member) && !memberOf(old, member)) losses.push(`.${member.name} is new and required`);
    }
    const [oldValues, values] = [old.getStringIndexType(), now.getStringIndexType()];
    if (oldValues) losses.push(...within("[key]", values ? this.of(oldValues, values, maker) : [" is gone"]));
    return [
      ...losses,
      ...this.#overloads(old.getCallSignatures(), now.getCallSignatures(), maker),
      ...this.#overloads(old.getConstructSignatures(), now.getConstructSignatures(), maker),
    ];
  }

  /** Every way to call a function must still find an overload. One signature may so be split by its number of arguments. */
  #overloads(olds: readonly ts.Signature[], nows: readonly ts.Signature[], maker: Maker): string[] {
    const losses = olds.flatMap((old) => {
      const counts = Array.from({ length: old.parameters.length + 1 }, (_, count) => count);
      return counts
        .slice(maker === "we" ? this.#leastArguments(old) : -1)
        .flatMap((count) => fewest(nows.map((now) => this.#call(old, now, count, maker))) ?? [" cannot be called"]);
    });
    return [...new Set(losses)];
  }

  #leastArguments({ parameters }: ts.Signature): number {
    return parameters.filter(
      ({ valueDeclaration: node }) =>
        !node || !ts.isParameter(node) || !(node.dotDotDotToken || this.#checker.isOptionalParameter(node)),
    ).length;
  }

  #call(old: ts.Signature, now: ts.Signature, count: number, maker: Maker): string[] {
    const checker = this.#checker;
    const losses = this.ofTypeParameters(old.typeParameters ?? [], now.typeParameters ?? []);
    // We may pass more arguments to a user's function, which is free to ignore them.
    if (maker === "we" && this.#leastArguments(now) > count) losses.push("() needs more arguments");
    for (const [index, { name }] of old.parameters.slice(0, count).entries()) {
      const [was, is] = [old.getTypeParameterAtPosition(index), now.getTypeParameterAtPosition(index)];
      losses.push(...within(`(${name})`, now.parameters[index] ? this.of(was, is, other(maker)) : [" is gone"]));
    }
    const [oldGuard, guard] = [old, now].map((each) => checker.getTypePredicateOfSignature(each)?.type);
    if (oldGuard) losses.push(...within("()", guard ? this.of(oldGuard, guard, maker) : [" is no type guard now"]));
    return [...losses, ...within("()", this.of(old.getReturnType(), now.getReturnType(), maker))];
  }
}

export function within(path: string, losses: readonly string[]): string[] {
  return losses.map((loss) => `${path}${loss}`);
}

/** The losses of the nearest among several candidates. */
export function fewest(candidates: readonly string[][]): string[] | undefined {
  return candidates.toSorted((a, b) => a.length - b.length)[0];
}
