import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { closure, install, nameOf, tarballOf, tool, typeRoot } from "./project.ts";

/** The official package has another name here, so that one project holds both. */
const OFFICIAL = "official-client";
const TOOLS = [`${OFFICIAL}@npm:pulsar-client@1.18.0`, "typescript@4.9.5", "@types/node@18.11.18"];

let project: Awaited<ReturnType<typeof install>>;
let programs = 0;
const read = (file: string) => readFileSync(join(project.path, file), "utf8");

beforeAll(async () => {
  const ours = closure("@pulsekit/compat").map((member) =>
    nameOf(member) === "@pulsekit/compat" ? `pulsar-client@file:${tarballOf(member)}` : tarballOf(member),
  );
  project = await install("--ignore-scripts", ...ours, ...TOOLS);
});

/** Gives the compiler's errors. `skipLibCheck` is off, and no global types are loaded unasked. */
async function compile(version: string, options: object, source: string, extensions = ["ts"]) {
  const name = `program-${programs++}`;
  const files = extensions.map((extension) => `${name}.${extension}`);
  for (const file of files) project.write(file, source);
  // No one release of Node's types suits both compilers.
  const typeRoots = version === "4.9" ? undefined : [typeRoot];
  const compilerOptions = { strict: true, noEmit: true, skipDefaultLibCheck: true, types: [], typeRoots, ...options };
  project.write(`${name}.json`, JSON.stringify({ compilerOptions, files }));
  const compiler =
    version === "4.9" ? ([process.execPath, "node_modules/typescript/bin/tsc"] as const) : tool("typescript/bin/tsc");
  return project.run(...compiler, "-p", `${name}.json`).catch(String);
}

test.for([
  ["4.9", { moduleResolution: "node", target: "es5" }, ["ts"]],
  ["4.9", { module: "node16" }, ["mts", "cts"]],
  ["7", { module: "node16", isolatedModules: true }, ["mts", "cts"]],
  ["7", { module: "esnext", moduleResolution: "bundler", verbatimModuleSyntax: true }, ["ts"]],
] as const)("a program for pulsar-client compiles on TypeScript %s with %j", async ([version, options, extensions]) => {
  const source = read("pulsar-client-program.ts");
  const [official, ours] = await Promise.all([
    compile(version, options, source.replaceAll('"pulsar-client"', `"${OFFICIAL}"`), [...extensions]),
    compile(version, options, source, [...extensions]),
  ]);
  expect({ official, ours }).toEqual({ official: "", ours: "" });
});

test("each official type has a twin with the same members, and each is assignable to the other", async () => {
  const declared = [
    ...read(`node_modules/${OFFICIAL}/index.d.ts`).matchAll(/^export (class|interface|type|enum) (\w+)/gm),
  ];
  expect(declared.length).toBeGreaterThan(40);
  const source = [
    `import * as Official from "${OFFICIAL}";`,
    'import * as Ours from "pulsar-client";',
    ...declared.flatMap(([, kind, name]) => [
      `export const take${name} = (value: Official.${name}): Ours.${name} => value;`,
      `export const members${name} = (key: keyof Official.${name}): keyof Ours.${name} => key;`,
      // Ours has always let a program leave out the dead-letter topic, as the official code does.
      /^(DeadLetterPolicy|ConsumerConfig)$/.test(name ?? "")
        ? ""
        : `export const give${name} = (value: Ours.${name}): Official.${name} => value;`,
      kind === "class" ? `export const class${name}: typeof Official.${name} = Ours.${name};` : "",
    ]),
  ];
  expect(await compile("7", { module: "node16" }, source.join("\n"))).toBe("");
});
