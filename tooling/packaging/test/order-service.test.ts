import { cpSync } from "node:fs";
import { join } from "node:path";
import { startBroker } from "@pulsekit/broker";
import { blocksOf, followPage } from "@pulsekit/checks";
import { expect, test } from "vitest";
import { folder, published, readPage, root, tarballOf } from "./project.ts";

const PAGE = "apps/order-service/README.md";
/** What the page installs, in the versions that the checkout has. */
const OTHERS = ["valibot@1", "tsx@4.23.18", "typescript@7.1.2", "@types/node@20.19.43", "vitest@4.1.12"];

test("the order service works outside the checkout, as its README says", async ({ onTestFinished }) => {
  const project = folder();
  for (const name of ["src", "test"])
    cpSync(join(root, "apps/order-service", name), join(project.path, name), { recursive: true });
  project.write("package.json", '{ "private": true, "type": "module" }');
  await project.install(...published.map(tarballOf), ...OTHERS);

  const broker = await startBroker();
  onTestFinished(() => broker.close());
  const env = { ...project.env, PULSAR_URL: broker.url, PULSAR_ADMIN_URL: broker.adminUrl };
  expect(await followPage(blocksOf({ path: PAGE, text: readPage(PAGE) }), { cwd: project.path, env })).toEqual([]);
});
