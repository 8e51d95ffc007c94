import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { examples } from "../src/examples.ts";
import { links } from "../src/links.ts";
import { here, workspace } from "./workspace.ts";

const block = (fence: string, code: string) => `\`\`\`${fence}\n${code}\n\`\`\`\n`;

function problemsOf(page: string, others = {}) {
  const options = workspace({
    "packages/broker/package.json": {
      name: "@pulsekit/broker",
      type: "module",
      exports: "./dist/index.js",
      devDependencies: { "@types/node": "*", tsx: "*", typescript: "*" },
    },
    "packages/broker/dist/index.js": 'export const startBroker = () => ({ url: "u", adminUrl: "a", close() {} });',
    ".gitignore": "node_modules",
    "docs/a.md": page,
    ...others,
  });
  symlinkSync(here("../node_modules"), join(options.root, "packages/broker/node_modules"));
  return examples(options);
}

const SERVER = block(
  "js",
  `// server.js
  process.on("SIGINT", () => { console.log("bye"); process.exit(Number(process.argv[2])); });
  setInterval(() => {}, 1000);
  console.log("up");`,
);

test("examples pass when they compile, run and print what the page shows", async () => {
  const page = [
    block("js", "console.log(process.env.PULSAR_URL, 1, 2)") + block("text output", "u … 2"),
    block("ts", '// name.ts\nexport const name: string = "tea";'),
    block("ts", '// main.ts\nimport { name } from "./name.ts";\nconsole.log(name);'),
    block("sh run", "node --import tsx main.ts") + block("text output", "tea"),
    SERVER + block("sh start", "node server.js 0"),
    `<!-- Ctrl-C -->\n${block("text output", "bye")}`,
  ];
  expect(await problemsOf(page.join(""))).toEqual([]);
});

test.for([
  ["a program that throws", block("js", 'throw Error("boom")'), /^docs\/a.md:1: the example failed.*boom/s],
  ["TypeScript that throws", block("ts", 'throw Error("boom" as string)'), /:1: the example failed.*boom/s],
  ["a type error", block("ts", "export const n: number = process.title;"), /does not compile.*line-1.mts.*TS2322/s],
  ["other output", block("js", 'console.log("10")') + block("text output", "1"), /did not print:\n1\n/],
  ["a line too few", block("js", "console.log(1)") + block("text output", "1\n1"), /did not print:\n1\n/],
  ["a command that fails", block("sh run", "false | cat\ntrue"), /:1: the command ended with 1/],
  ["a file that nothing runs", block("js", "// lost.js\nthrow 1"), /nothing runs or imports lost.js/],
  ["a name that stands twice", block("json a.json", "1") + block("json a.json", "2"), /:4: a.json stands twice/],
  ["a bad exit at Ctrl-C", SERVER + block("sh start", "node server.js 3"), /final Ctrl-C: the command ended with 3/],
  [
    "output that only an earlier command printed",
    ["echo a", "echo b"].map((command) => block("sh run", command) + block("text output", "a")).join(""),
    /:10: nothing printed these lines:\na\n/,
  ],
  ["a test that does not read the page", "<!-- Run by a.test.ts -->\n", /a.test.ts does not name this page/],
])("%s fails the examples", async ([, page, problem]) => {
  expect(await problemsOf(page, { "a.test.ts": "" })).toEqual([expect.stringMatching(problem)]);
});

test("links lead to files and headings, and a published README has no relative link", () => {
  const options = workspace({
    "README.md": "# The `top`\n",
    "docs/a.md": "# A\n[here](../README.md#the-top) [own](#a) [gone](b.md) [renamed](../README.md#top)\n",
    "packages/p/package.json": { name: "@pulsekit/p" },
    "packages/p/README.md": "# P\n[up](#p) [manual](../../docs/a.md) `docs/a.md` `docs/c.md`\n",
  });
  expect(links(options)).toEqual([
    "docs/a.md links to b.md, which does not exist.",
    "docs/a.md links to ../README.md#top, but no heading there has that name.",
    "packages/p/README.md links to ../../docs/a.md, which a registry's page cannot follow. Name the path instead.",
    "packages/p/README.md links to docs/c.md, which does not exist.",
  ]);
});
