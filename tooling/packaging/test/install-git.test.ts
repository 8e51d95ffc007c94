import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, test } from "vitest";
import { install, libraries, snapshot } from "./project.ts";
import { expectDemoToRun, expectJestToPass, expectTypesToResolve } from "./usage.ts";

const names = libraries.map(({ path }) => `pulsekit/${basename(path)}`);
let project: Awaited<ReturnType<typeof install>>;

beforeAll(async () => {
  project = await install(`git+${pathToFileURL((await snapshot()).path).href}`);
});

test("the demo runs", () => expectDemoToRun(project));

test("every library loads by import, by require and in untransformed Jest", () => expectJestToPass(project, names));

test("the types resolve", () => expectTypesToResolve(project, names));
