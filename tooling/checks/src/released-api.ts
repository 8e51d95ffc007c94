import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import ts from "@typescript/typescript6";
import type { Check } from "./check.ts";
import { linkPackages } from "./example-folders.ts";
import { releases } from "./releases.ts";
import { fewest, type Maker, TypeLosses, within } from "./type-losses.ts";

/** Users get these from us and pass them back, but never build them. So they may gain required members. */
const MADE_ONLY_BY_US = [
  "messageid.MessageId",
  "contracts.PulsekitError",
  "client.InterceptorContext",
  "client.Transaction",
  "microservlet.MicroservletContext",
  "microservlet.MicroservletManager",
  "microservlet.RunnerConfig",
  "compat.Message",
  "compat.MessageId",
];

/** Types of `@pulsekit/support` that appear in a signature which serves our own packages. */
const FROM_SUPPORT = ["OptionReader"];

/** Writes the released packages' declarations and, for both versions, one module that exports every package. */
function compile(root: string, folder: string, scratch: string): ts.Program {
  linkPackages(root, scratch);
  const names = readdirSync(folder).flatMap((file) => /^(.*)\.api\.md$/.exec(file)?.[1] ?? []);
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), text);
  };
  for (const name of names) {
    const code = /^```ts\n(.*)^```/ms.exec(readFileSync(join(folder, `${name}.api.md`), "utf8"))?.[1];
    write(`old/node_modules/@pulsekit/${name}/package.json`, '{ "type": "module", "exports": "./index.js" }');
    // A report leaves out the keyword `declare`, which a class or function needs unless it is exported on the spot.
    write(
      `old/node_modules/@pulsekit/${name}/index.d.ts`,
      `${code?.replace(/^(?=class |function )/gm, "declare ")}export {};`,
    );
  }
  const entry = names.map((name) => `export * as "${name}" from "@pulsekit/${name}";`);
  const samples = join(folder, "samples.d.ts");
  if (existsSync(samples)) entry.push('export * as samples from "./samples.js";');
  for (const side of ["old", "now"]) {
    write(`${side}/package.json`, '{ "type": "module" }');
    write(`${side}/index.d.ts`, entry.join("\n"));
    if (existsSync(samples)) cpSync(samples, join(scratch, side, "samples.d.ts"));
  }
  return ts.createProgram([join(scratch, "old/index.d.ts"), join(scratch, "now/index.d.ts")], {
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ESNext,
    strict: true,
    types: ["node"],
    typeRoots: [join(scratch, "node_modules/@types")],
  });
}

/** Every export by its dotted name, those inside namespaces included. */
function* exportsOf(checker: ts.TypeChecker, module: ts.Symbol, prefix = ""): Iterable<[string, ts.Symbol]> {
  for (const member of checker.getExportsOfModule(module)) {
    const symbol = member.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(member) : member;
    // An enum with a namespace of its name is still one value.
    if (symbol.flags & ts.SymbolFlags.Module && !(symbol.flags & ts.SymbolFlags.Enum))
      yield* exportsOf(checker, symbol, `${prefix}${member.name}.`);
    else yield [`${prefix}${member.name}`, symbol];
  }
}

function findLosses(program: ts.Program, scratch: string): string[] {
  const checker = program.getTypeChecker();
  const isReleased = (file: ts.SourceFile) => file.fileName.startsWith(join(scratch, "old"));
  // A name that does not resolve would become `any`, and then every comparison would pass.
  const faults = program
    .getSourceFiles()
    .filter(isReleased)
    .flatMap((file) => ts.getPreEmitDiagnostics(program, file));
  if (faults.length > 0)
    return [`the baseline does not compile:\n${ts.formatDiagnostics(faults, ts.createCompilerHost({}))}`];

  const surface = (side: string) => {
    const file = program.getSourceFile(join(scratch, side, "index.d.ts"));
    const module = file && checker.getSymbolAtLocation(file);
    return new Map(module && exportsOf(checker, module));
  };
  const [olds, nows] = [surface("old"), surface("now")];
  const successors = new Map(MADE_ONLY_BY_US.map((name) => [olds.get(name), nows.get(name)]));
  const losses = new TypeLosses({
    checker,
    isReleased: (symbol) => symbol.declarations?.some((node) => isReleased(node.getSourceFile())) ?? false,
    isUnpromised: ({ name }) => FROM_SUPPORT.includes(name),
    successorOf: (symbol) => {
      const successor = successors.get(symbol);
      return successor && checker.getDeclaredTypeOfSymbol(successor);
    },
  });
  const parametersOf = ({ declarations = [] }: ts.Symbol) =>
    declarations
      .flatMap((node) =>
        ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isClassDeclaration(node)
          ? [...(node.typeParameters ?? [])]
          : [],
      )
      .map((node) => checker.getTypeAtLocation(node));

  const values = (old: ts.Symbol, now: ts.Symbol) =>
    losses.of(checker.getTypeOfSymbol(old), checker.getTypeOfSymbol(now), "we");
  const types = (old: ts.Symbol, now: ts.Symbol) => {
    const ofParameters = losses.ofTypeParameters(parametersOf(old), parametersOf(now));
    const as = (maker: Maker) =>
      losses.of(checker.getDeclaredTypeOfSymbol(old), checker.getDeclaredTypeOfSymbol(now), maker);
    const makers = [...(usage.get(old) ?? [])];
    // A type that no function mentions, such as a base of others, is sound if it is so in either direction.
    return [...ofParameters, ...(makers.length > 0 ? makers.flatMap(as) : (fewest([as("we"), as("users")]) ?? []))];
  };
  const compareAll = (kind: ts.SymbolFlags, compare: typeof values) =>
    [...olds].flatMap(([name, old]) => {
      const now = nows.get(name);
      if (!(old.flags & kind)) return [];
      return within(name, now && !checker.isUnknownSymbol(now) && now.flags & kind ? compare(old, now) : [" is gone"]);
    });
  // Functions, classes and constants come first, as they show who makes each type.
  const ofValues = compareAll(ts.SymbolFlags.Value, values);
  const usage = new Map([...losses.makers].map(([symbol, makers]) => [symbol, [...makers]]));
  return [...compareAll(ts.SymbolFlags.Type, types), ...ofValues];
}

/** One loss shows in everything that leads to it, so each package reports only its shortest way there. */
function nearest(losses: readonly string[]): string[] {
  const byEnding = new Map<string, string>();
  for (const loss of losses.toSorted((a, b) => a.length - b.length)) {
    const ending = loss.replace(/\.\S*\./, ".");
    if (!byEnding.has(ending)) byEnding.set(ending, loss);
  }
  return [...byEnding.values()].sort();
}

/** The built packages still offer all that the API reports of each release did. */
export const releasedApi: Check = ({ root }) =>
  releases(root).flatMap((release) => {
    const scratch = realpathSync(mkdtempSync(join(tmpdir(), "pulsekit-released-api-")));
    try {
      const losses = findLosses(compile(root, join(release, "api"), scratch), scratch);
      return nearest(losses).map((loss) => `Since release ${basename(release)}, ${loss}.`);
    } finally {
      rmSync(scratch, { recursive: true });
    }
  });
