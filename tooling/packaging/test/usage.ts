import { expect } from "vitest";
import { type install, tool, typeRoot } from "./project.ts";

type Project = Awaited<ReturnType<typeof install>>;

export async function expectToLoad(
  project: Project,
  names: string[],
  runtime = [process.execPath] as [string, ...string[]],
) {
  expect(await project.run(...runtime, "load.mjs", ...names)).toBe(`${names.length} loaded\n`);
}

export async function expectDemoToRun(project: Project) {
  expect(await project.run("node_modules/.bin/pulsekit", "demo")).toMatch(/(.+\n+){10}/);
}

/** Each library loads in Jest, with no transform and no flag, and messages make a round trip there. */
export async function expectJestToPass(project: Project, names: string[]) {
  await expectToLoad(project, names);
  const config = JSON.stringify({ transform: {}, testMatch: ["<rootDir>/jest.test.cjs"], cache: false });
  const report = JSON.parse(await project.run(...tool("jest/bin/jest.js"), "--config", config, "--json"));
  expect(report).toMatchObject({ numPassedTests: names.length + 1, numFailedTests: 0 });
}

/** The declarations hold up under a strict user's compiler, from an ES module and from CommonJS. */
export async function expectTypesToResolve(project: Project, names: string[], compiler = tool("typescript/bin/tsc")) {
  const source = [
    ...names.map((name, index) => `export * as library${index} from "${name}";`),
    `import { connect } from "${names.find((name) => name.endsWith("/client"))}";`,
    "// @ts-expect-error: this would pass if the types had decayed to any",
    "void connect(6650);",
    `import { isPulsekitError } from "${names.find((name) => name.endsWith("/contracts"))}";`,
    "// An error with another code keeps its type, whether the code is a literal or not.",
    'export const listen = async (other: string) => (await connect("")).on("error", (error) => {',
    '  if (isPulsekitError(error, "CLOSED") || isPulsekitError(error, other)) return;',
    "  console.log(error.code);",
    "});",
    'export const codeOf = (error: unknown) => (isPulsekitError(error, "CLOSED") ? error.code : undefined);',
  ].join("\n");
  const files = ["types.mts", "types.cts"];
  for (const file of files) project.write(file, source);
  if (names.includes("@pulsekit/tableview")) files.push("table-program.mts");
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipDefaultLibCheck: true,
    module: "nodenext",
    types: ["node"],
    typeRoots: [typeRoot],
  };
  project.write("tsconfig.json", JSON.stringify({ compilerOptions, files }));
  expect(await project.run(...compiler)).toBe("");
}
