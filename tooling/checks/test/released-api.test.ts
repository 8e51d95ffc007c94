import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { releasedApi } from "../src/released-api.ts";
import { RELEASES } from "../src/releases.ts";
import { here, workspace } from "./workspace.ts";

const RELEASED = `
export type Code = "CLOSED" | "TIMEOUT";
export class Failure extends Error { constructor(code: Code); readonly code: Code; }
export function isFailure(error: unknown, code?: string): error is Failure;
export interface Options<T> { topic: string; size?: number | undefined; from?: "earliest" | Date; decode?: (data: Uint8Array) => T; }
export interface Events { closed: { cause: Failure }; }
export interface Transaction { commit(): Promise<void>; }
export interface Reader<T> {
  receive(timeoutMs?: number): Promise<T>;
  seek(target: string | Date): void;
  ack(transaction: Transaction): void;
  names(): string[];
  stats(): { count: number; kind: Kind };
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): this;
}
export type Kind = { kind: "plain" } | { kind: "list"; size: number };
export interface Cursor { next(): Promise<string | undefined>; }
export interface Source { open(request: { topic: string }): Promise<Cursor>; }
export function begin(): Transaction;
export function read<T = string>(source: Source, options: Options<T>): Promise<Reader<T>>;
export function parse(text: string): number;
export function parse(bytes: Uint8Array): bigint;
export const LIMIT: number;
export interface Table<Row> {
  readonly columns: readonly (keyof Row & string)[];
  drop(column: keyof Row): void;
  first(): [key: string, row: Row];
}
export function table(): Table<{ id: string }>;
`;

/** A name, the released text and what replaces it, and the loss that the check must report. */
type Change = [name: string, from: string, to: string, loss?: string];

const BREAKS: Change[] = [
  ["a key that accepts less", "column: keyof Row)", "column: keyof Row & string)", "Table.drop(column) was keyof Row"],
  ["a tuple that gives less", "[key: string, row: Row]", "[key: string, row?: Row]", "Table.first() was"],
  ["a removed constant", "export const LIMIT: number;", "", "LIMIT is gone"],
  ["a type that is no longer exported", "export interface Cursor", "interface Cursor", "Cursor is gone"],
  ["a removed method", "names(): string[];", "", "Reader.names is gone"],
  ["a removed overload", "export function parse(bytes: Uint8Array): bigint;", "", "parse(bytes) was Uint8Array"],
  ["a removed option", "size?: number | undefined;", "", "Options.size is gone"],
  ["a removed argument", "receive(timeoutMs?: number)", "receive()", "Reader.receive(timeoutMs) is gone"],
  ["a removed event", "closed: { cause: Failure };", "", "Events.closed is gone"],
  ["a removed error code", '"CLOSED" | "TIMEOUT"', '"CLOSED" | "LATE"', 'Code no longer has the case "TIMEOUT"'],
  ["a removed kind", '{ kind: "plain" } | ', "", 'Kind no longer has the case "plain"'],
  ["a method that accepts less", "target: string | Date", "target: string", "Reader.seek(target) no longer takes Date"],
  ["an option that accepts less", '"earliest" | Date', "Date", 'Options.from no longer takes "earliest"'],
  ["a type argument that accepts less", "read<T = string>", "read<T extends string = string>", "read<T> was unknown"],
  ["another default type", "read<T = string>", "read<T = number>", "read<T> was string, and is now number"],
  ["a result that may be missing", "Promise<T>;", "Promise<T | undefined>;", "Reader.receive() may now be undefined"],
  ["a result that lacks a member", "count: number; ", "", "Reader.stats().count is gone"],
  ["a result with an optional member", "count: number", "count?: number", "Reader.stats().count may now be undefined"],
  ["a result that is read-only", "names(): string[]", "names(): readonly string[]", "Reader.names() was string[]"],
  ["an event that gives less", "{ cause: Failure }", "{}", "Events.closed.cause is gone"],
  ["a callback that gets less", "(data: Uint8Array) => T", "() => T", "Options.decode(data) is gone"],
  [
    "another type that is hidden from inference",
    "Promise<T>;",
    "Promise<[Date][T extends 1 ? 0 : never]>;",
    "Reader.receive() was T",
  ],
  ["a lost type guard", "error is Failure", "boolean", "isFailure() is no type guard now"],
  [
    "a new required option",
    "topic: string; size",
    "topic: string; name: string; size",
    "Options.name is new and required",
  ],
  ["an option made required", "size?: number", "size: number", "Options.size is now required"],
  ["a new required argument", "begin()", "begin(name: string)", "begin() needs more arguments"],
  ["a constructor that needs more", "(code: Code)", "(code: Code, text: string)", "Failure() needs more arguments"],
  [
    "a new duty for users",
    "interface Source {",
    "interface Source { close(): void;",
    "Source.close is new and required",
  ],
  [
    "a new duty in what they return",
    "interface Cursor {",
    "interface Cursor { end(): void;",
    "Cursor.end is new and required",
  ],
  [
    "less freedom in what they return",
    "Promise<string | undefined>",
    "Promise<string>",
    "Cursor.next() no longer takes undefined",
  ],
];

const ADDITIONS: Change[] = [
  ["no change", "", ""],
  ["a type that is hidden from inference", "=> T;", "=> [T][T extends unknown ? 0 : never];"],
  ["a new export", "export const", "export function more(): void; export const"],
  ["an option that no longer guides inference", "Uint8Array) => T", "Uint8Array) => NoInfer<T>"],
  ["a new option", "topic: string; size", "topic: string; name?: string; size"],
  ["an option that accepts more", '"earliest" | Date', '"earliest" | Date | number'],
  ["a new optional argument", "begin()", "begin(name?: string)"],
  ["a new argument for a callback", "(data: Uint8Array) => T", "(data: Uint8Array, index: number) => T"],
  ["a new method of ours", "names(): string[];", "names(): string[]; pause(): void;"],
  ["a new member in a result", "count: number;", "count: number; bytes: number;"],
  ["a new optional member for users", "interface Source {", "interface Source { close?(): void;"],
  ["more for a user's method", "request: { topic: string }", "request: { topic: string; size: number }, more: string"],
  ["a new error code", '"CLOSED" | "TIMEOUT"', '"CLOSED" | "TIMEOUT" | "FULL"'],
  ["a new event", "closed: { cause: Failure };", "closed: { cause: Failure }; opened: string;"],
  ["a new kind", '{ kind: "plain" } | ', '{ kind: "plain" } | { kind: "map" } | '],
  ["a new overload", "export function begin()", "export function begin(name: string): number; export function begin()"],
  [
    "renamed parameters",
    "read<T = string>(source: Source, options: Options<T>): Promise<Reader<T>>",
    "read<V = string>(from: Source, how: Options<V>): Promise<Reader<V>>",
  ],
  [
    "a new type argument",
    "read<T = string>(source: Source, options: Options<T>): Promise<Reader<T>>",
    "read<T = string, Row = T>(source: Source, options: Options<T> & { map?: (value: T) => Row }): Promise<Reader<Row>>",
  ],
  [
    "members moved to a base",
    "export interface Options<T> { topic: string;",
    "interface Base { topic: string } export interface Options<T> extends Base {",
  ],
  [
    "a better type guard",
    "isFailure(error: unknown, code?: string): error is Failure;",
    `isFailure(error: unknown): error is Failure;
     export function isFailure<C extends string>(error: unknown, code: C | undefined): error is Failure & { code: C };`,
  ],
];

/** Checks one package for each change, in one compilation, and gives the problems of each. */
function check(changes: Change[], released = RELEASED, names = changes.map((_, index) => `p${index}`)): string[][] {
  const options = workspace({ "tooling/a/package.json": { name: "a", devDependencies: { "@types/node": "*" } } });
  mkdirSync(join(options.root, "tooling/a/node_modules"));
  symlinkSync(here("../node_modules/@types"), join(options.root, "tooling/a/node_modules/@types"));
  for (const [index, [, from, to]] of changes.entries()) {
    const name = names[index];
    expect(released).toContain(from);
    options.write(`${RELEASES}/1/api/${name}.api.md`, `# A report\n\`\`\`ts\n${released}\n\`\`\`\n`);
    options.write(`packages/${name}/package.json`, {
      name: `@pulsekit/${name}`,
      type: "module",
      exports: "./index.js",
    });
    options.write(`packages/${name}/index.d.ts`, `${released.replace(from, to)}export {};`);
  }
  const problems = releasedApi(options) as string[];
  return names.map((name) =>
    problems.filter((problem) => !/^Since release 1, (\w+)\./.test(problem) || problem.includes(` ${name}.`)),
  );
}

test("what loses or narrows fails", () => {
  const problems = check(BREAKS);
  for (const [index, [name, , , loss]] of BREAKS.entries())
    expect.soft(problems[index], name).toContainEqual(expect.stringContaining(`p${index}.${loss}`));
});

test("what only adds passes", () => {
  const problems = check(ADDITIONS);
  for (const [index, [name]] of ADDITIONS.entries()) expect.soft(problems[index], name).toEqual([]);
});

test("a type that users pass back may grow only if it is listed as ours", () => {
  const change: Change = ["a new method", "interface Transaction {", "interface Transaction { abort(): void;"];
  const [listed, unlisted] = check([change, change], RELEASED, ["client", "other"]);
  expect(listed).toEqual([]);
  expect(unlisted).toEqual(["Since release 1, other.Transaction.abort is new and required."]);
});

test("a baseline that does not compile fails, since its types would match anything", () => {
  const [problems] = check([["no change", "", ""]], "export function f(): Missing;");
  expect(problems).toEqual([expect.stringMatching(/does not compile.*Missing/s)]);
});
