// A release from a copy of the checkout to a registry on loopback, and then a second release of one package.
// The tests run in order.
import { appendFileSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startBroker } from "@pulsekit/broker";
import { blocksOf, examplesIn, followPage, publishedMembers, runExample } from "@pulsekit/checks";
import { connectOrStartRabbitMq } from "@pulsekit/testbed";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { closure, folder, installedIn, nameOf, namesToInstall, published, root, snapshot } from "./project.ts";
import { startRegistry } from "./registry.ts";

const NEEDS_RABBITMQ = "packages/bus-amqp/README.md";
/** Tables, SQL, dumps, the console and the command all depend on this one. */
const CHANGED = "@pulsekit/scan";

let registry: Awaited<ReturnType<typeof startRegistry>>;
let copy: Awaited<ReturnType<typeof snapshot>>;

const versionsInCopy = () =>
  Object.fromEntries(publishedMembers(copy.path).map(({ manifest }) => [manifest.name, manifest.version]));
const versionsInRegistry = async () =>
  Object.fromEntries(
    await Promise.all(published.map(nameOf).map(async (name) => [name, await registry.versionsOf(name)])),
  );

/** The steps that CONTRIBUTING.md gives. */
async function release() {
  if (readdirSync(join(copy.path, ".changeset")).some((file) => file.endsWith(".md")))
    await copy.run("npm", "run", "changeset", "--", "version");
  await copy.run("git", "add", "-A");
  await copy.run("git", "commit", "--allow-empty", "-qm", "Release");
  await copy.run("npm", "run", "release", "--", registry.url);
}

async function installByName(...names: string[]) {
  const project = folder();
  project.write("package.json", '{ "private": true }');
  project.write(".npmrc", registry.npmrc);
  await project.install(...names);
  return project;
}

const namesInReadme = (member) => namesToInstall(`${member.path}/README.md`) ?? [];

/** Runs the example of the README that was installed with the package, beside a new broker. */
async function expectExampleToRun(project, member) {
  const path = `${member.path}/README.md`;
  const text = readFileSync(join(project.path, "node_modules", nameOf(member), "README.md"), "utf8");
  const blocks = blocksOf({ path, text });
  expect(blocks.filter(({ kind }) => kind === "output")).toHaveLength(1);

  const broker = await startBroker();
  const rabbitMq = path === NEEDS_RABBITMQ ? await connectOrStartRabbitMq() : undefined;
  const servers = { PULSAR_URL: broker.url, PULSAR_ADMIN_URL: broker.adminUrl, AMQP_URL: rabbitMq?.url };
  const place = { cwd: project.path, env: { ...project.env, ...servers } };
  const steps = blocks.flatMap((block) =>
    block.kind === "file" ? [block, { ...block, kind: "run", code: `node ${block.file}` }] : block,
  );
  const [example] = examplesIn(blocks);
  try {
    expect(await (example ? runExample(example, place) : followPage(steps, place))).toEqual([]);
  } finally {
    await Promise.all([broker.close(), rabbitMq?.close()]);
  }
}

beforeAll(async () => {
  registry = await startRegistry();
  copy = await snapshot();
  // The copy builds again only what the test changes.
  cpSync(join(root, ".turbo/cache"), join(copy.path, ".turbo/cache"), { recursive: true });
});
afterAll(() => registry?.close());

test("a release refuses to start if npm would publish to another registry", async () => {
  copy.write(".npmrc", `@pulsekit:registry=${registry.url}other/\n`);
  await expect(copy.run("npm", "run", "release", "--", registry.url)).rejects.toThrow("names another registry");
});

test("a release publishes each package, and tags its version", async () => {
  // The first line also overrides any registry that the user's own .npmrc gives the scope.
  copy.write(".npmrc", registry.npmrc + registry.token);
  await release();
  const versions = Object.entries(versionsInCopy());
  expect(await versionsInRegistry()).toEqual(Object.fromEntries(versions.map(([name, version]) => [name, [version]])));
  const tags = (await copy.run("git", "tag")).trim().split("\n");
  expect(tags.sort()).toEqual(versions.map(([name, version]) => `${name}@${version}`).sort());
});

describe.concurrent("installed by name, as its README says", () => {
  for (const member of published) {
    test(`${nameOf(member)} runs its example`, async () => {
      const names = namesInReadme(member);
      expect(names).toContain(nameOf(member));
      const project = await installByName(...names);
      const ours = Object.keys(installedIn(project)).filter((name) => name.startsWith("@pulsekit/"));
      expect(ours.sort()).toEqual(
        closure(...names)
          .map(nameOf)
          .sort(),
      );
      await expectExampleToRun(project, member);
    });
  }
});

test("a change to one package releases only that one, and its dependents work with it", async () => {
  const dependents = published.filter((member) => closure(nameOf(member)).map(nameOf).includes(CHANGED));
  const project = await installByName(...new Set(dependents.flatMap(namesInReadme)));
  const [inRegistry, installed] = [await versionsInRegistry(), installedIn(project)];

  appendFileSync(join(copy.path, "packages/scan/src/index.ts"), 'export const added: string = "new";\n');
  copy.write(".changeset/trial.md", `---\n"${CHANGED}": minor\n---\n\nExports one more name.\n`);
  await release();
  const version = versionsInCopy()[CHANGED];
  expect(await versionsInRegistry()).toEqual({ ...inRegistry, [CHANGED]: [...inRegistry[CHANGED], version] });

  await project.run("npm", "update", "--prefer-online", "--no-audit", "--no-fund", ...published.map(nameOf));
  expect(installedIn(project)).toEqual({ ...installed, [CHANGED]: [version] });
  expect(await project.run(process.execPath, "-p", `require("${CHANGED}").added`)).toBe("new\n");
  for (const member of dependents) await expectExampleToRun(project, member);
});
