import { execFile } from "node:child_process";
import { mkdir, readFile, symlink } from "node:fs/promises";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { blocksOf, outputPattern } from "@pulsekit/checks";
import { startSecurePulsar } from "@pulsekit/testbed";
import { afterAll, beforeAll, expect } from "vitest";
import { clusterLine, MAIN, test } from "../../test/cli/run-cli.ts";
import { inRepository } from "../../test/services/end-to-end.ts";

let pulsar;
let env;
beforeAll(async () => {
  pulsar = await startSecurePulsar({ settings: { transactionCoordinatorEnabled: false } });
  env = { PULSAR_URL: pulsar.tlsUrl, PULSAR_ADMIN_URL: pulsar.tlsAdminUrl, PULSAR_TLS_CA: pulsar.caFile };
});
afterAll(() => pulsar?.close());

/** An OAuth2 issuer that knows one client, which has this role. */
async function startIssuer(role = "admin") {
  const answer = async (request, response) => {
    if (request.method === "GET") return response.end(JSON.stringify({ token_endpoint: `${url}/token` }));
    const isKnown = new URLSearchParams(await text(request)).get("client_secret") === "s3cret";
    return response
      .writeHead(isKnown ? 200 : 401)
      .end(JSON.stringify(isKnown ? { access_token: pulsar.token(role) } : { error: "invalid_client" }));
  };
  const server = createServer((request, response) => void answer(request, response));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, close: () => server.close() };
}

const LOGINS = {
  token: () => ["--token", pulsar.token("admin")],
  "token file": async ({ file }) => ["--token-file", await file("token", `${pulsar.token("admin")}\n`)],
  password: () => ["--username", "admin", "--password", pulsar.password("admin")],
  certificate: () => [
    "--tls-cert",
    pulsar.certificate("admin").certFile,
    "--tls-key",
    pulsar.certificate("admin").keyFile,
  ],
  OAuth2: async ({ own }) => {
    const issuer = await own(startIssuer());
    return ["--oauth2-issuer-url", issuer.url, "--oauth2-client-id", "cli", "--oauth2-client-secret", "s3cret"];
  },
};

// With no warning, the retention check has logged in to the admin API too.
test.for(Object.keys(LOGINS))(
  "%s logs in to the broker and its admin API over TLS",
  async (name, { pulsekit, file, own, topic }) => {
    const login = await LOGINS[name]({ file, own });
    const expected = {
      code: 0,
      stdout: "",
      stderr: `${clusterLine(pulsar.tlsUrl)}Published 1 row (plain lines) to ${topic}\n`,
    };
    expect(await pulsekit(["produce", topic, ...login], { input: "a\n", env })).toEqual(expected);
  },
);

test.for([[["table", "t"]], [["topics", "list"]]])(
  "%j names a bad login or host, and no secret",
  async ([command], { pulsekit }) => {
    const expired = pulsar.token("admin", -60);
    const refused = await pulsekit([...command, "--token", expired], { env });
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/expired.*--token/s) });
    expect(refused.stderr).not.toContain(expired.split(".")[2]);

    const misnamed = Object.fromEntries(
      Object.entries(env).map(([name, value]) => [name, value.replace("//127.0.0.1", "//localhost")]),
    );
    const wrongHost = await pulsekit([...command, "--token", pulsar.token("admin")], { env: misnamed });
    expect(wrongHost).toMatchObject({ code: 1, stderr: expect.stringMatching(/localhost.*--tls-ca/s) });
  },
);

test.for(["--tls-skip-hostname-check", "--tls-allow-insecure"])(
  "%s accepts another host name",
  async (flag, { pulsekit, topic }) => {
    const urls = ["--url", pulsar.tlsUrl, "--admin-url", pulsar.tlsAdminUrl].map((word) =>
      word.replace("127.0.0.1", "localhost"),
    );
    const outcome = await pulsekit(["produce", topic, ...urls, "--token", pulsar.token("admin"), flag], {
      input: "a\n",
      env,
    });
    expect(outcome).toMatchObject({ code: 0, stderr: expect.not.stringContaining("warning") });
  },
);

test("a context from client.conf logs in, and borrows no credentials", async ({ pulsekit, file, topic }) => {
  const urls = `brokerServiceUrl=${pulsar.tlsUrl}\nwebServiceUrl=${pulsar.tlsAdminUrl}\ntlsTrustCertsFilePath=${pulsar.caFile}\n`;
  const plugin = "authPlugin=org.apache.pulsar.client.impl.auth.AuthenticationToken";
  const login = `${plugin}\nauthParams=file://${await file("token", pulsar.token("admin"))}\n`;
  const own = { PULSEKIT_CONTEXTS: await file("contexts.json", ""), PULSAR_TOKEN: pulsar.token("admin") };
  const run = (...args) => pulsekit(args, { env: own });
  await run("context", "add", "prod", "--from", await file("prod.conf", urls + login));
  await run("context", "add", "guest", "--from", await file("guest.conf", urls));

  expect(await run("topics", "create", topic, "--context", "prod")).toEqual({
    code: 0,
    stdout: "",
    stderr: `Cluster: prod (${pulsar.tlsAdminUrl})\nCreated ${topic}\n`,
  });
  const refused = await run("topics", "list", "--context", "guest");
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("401") });
});

test("the environment's login applies with --url, and the clusters are compared", async ({
  pulsekit,
  broker,
  topic,
}) => {
  const options = { env: { PULSAR_ADMIN_URL: pulsar.adminUrl, PULSAR_TOKEN: pulsar.token("admin") } };
  const same = await pulsekit(["topics", "create", topic, "--url", pulsar.url], options);
  expect(same).toMatchObject({ code: 0, stderr: expect.not.stringContaining("warning") });
  const other = await pulsekit(["topics", "delete", topic, "--url", broker.url], options);
  expect(other).toMatchObject({ code: 1, stderr: expect.stringContaining("are different clusters") });
});

const GUIDE = "docs/guides/real-cluster.md";

/** The lines of a block of the guide, in which "…" stands for any text. */
function patternsOf(block) {
  const lines = block.trim().split("\n");
  return lines.map((line) => new RegExp(`^(PulsekitError: )?${outputPattern(line)}$`, "m"));
}

/** Saves the guide's files beside what an operator hands out. Gives its blocks, and a shell in that folder. */
async function setUpGuide({ file, own }, issuerUrl) {
  const page = (await readFile(inRepository(GUIDE), "utf8"))
    .replaceAll("pulsar+ssl://pulsar.example.com:6651", pulsar.tlsUrl)
    .replaceAll("https://pulsar.example.com:8443", pulsar.tlsAdminUrl)
    .replaceAll("https://auth.example.com", issuerUrl)
    .replaceAll("npx pulsekit", `node "${MAIN}"`);
  const blocks = blocksOf({ path: GUIDE, text: page });
  for (const block of blocks.filter(({ kind }) => kind === "file")) await file(block.file, block.code);
  await file("ca.pem", await readFile(pulsar.caFile));
  await file("client-secret.txt", "s3cret\n");
  for (const role of ["admin", "app", "guest"]) await file(`${role}.token`, `${pulsar.token(role)}\n`);
  await file("expired.token", pulsar.token("app", -60));
  await file("cut.token", pulsar.token("app").slice(0, -5));

  const cwd = dirname(await file("package.json", '{ "type": "module" }'));
  await mkdir(join(cwd, "node_modules"));
  await symlink(inRepository("tooling/behaviour/node_modules/@pulsekit"), join(cwd, "node_modules/@pulsekit"));
  await symlink(inRepository("tooling/behaviour/node_modules/tsx"), join(cwd, "node_modules/tsx"));
  const clean = { PATH: process.env.PATH, PULSEKIT_CONTEXTS: join(cwd, "contexts.json") };
  const shell = (script) =>
    new Promise((resolve) => {
      const child = execFile("bash", ["-ec", script], { cwd, env: clean }, (error, stdout, stderr) =>
        resolve({ failed: error !== null, stdout, stderr }),
      );
      own({ close: () => child.kill("SIGKILL") });
    });
  return { blocks, shell };
}

test("the guide to a real cluster works with a token and OAuth2, and quotes real errors", async ({ file, own }) => {
  const issuer = await own(startIssuer("app"));
  const { blocks, shell } = await setUpGuide({ file, own }, issuer.url);
  const ofKind = (wanted) => blocks.filter(({ kind }) => kind === wanted).map(({ code }) => code);
  const [settings] = ofKind("run");
  const check = (change) => shell(`${settings}${change}\nnode --import tsx check.ts`);
  const withoutNamespace = await check("");

  // One shell runs all the commands, as later ones need the variables of earlier ones. A mark ends each shown output.
  const steps = blocks.map(({ kind, code }) => ({ run: code, output: "echo '<shown>'\n" })[kind] ?? "");
  const outcome = await shell(steps.join(""));
  expect(outcome.failed, outcome.stderr).toBe(false);
  const printed = outcome.stdout.split("<shown>\n");
  expect(ofKind("output")).toHaveLength(3);
  for (const [index, shown] of ofKind("output").entries())
    for (const line of patternsOf(shown)) expect(printed[index]).toMatch(line);

  // In the order of the guide's last section.
  const oauth2 = `PULSAR_OAUTH2_ISSUER_URL=${issuer.url} PULSAR_OAUTH2_CLIENT_ID=app`;
  const failures = [
    ["TLS_FAILED", await check("unset PULSAR_TLS_CA")],
    ["TLS_FAILED", await check(`PULSAR_URL=${pulsar.tlsUrl.replace("127.0.0.1", "localhost")}`)],
    ["CONNECTION_FAILED", await check(`unset PULSAR_TLS_CA; PULSAR_URL=${pulsar.tlsUrl.replace("+ssl", "")}`)],
    ["AUTHENTICATION_FAILED", await check("PULSAR_TOKEN_FILE=expired.token")],
    ["AUTHENTICATION_FAILED", await check("PULSAR_TOKEN_FILE=cut.token")],
    ["AUTHENTICATION_FAILED", await check(`export ${oauth2} PULSAR_OAUTH2_CLIENT_SECRET=wrong`)],
    ["NOT_AUTHORIZED", await check("PULSAR_TOKEN_FILE=guest.token")],
    ["TOPIC_NOT_FOUND", withoutNamespace],
  ];
  const quoted = blocks
    .filter(({ kind, language }) => kind === "prose" && language === "text")
    .flatMap(({ code }) => patternsOf(code));
  expect(quoted).toHaveLength(failures.length);
  for (const [index, [code, { stderr }]] of failures.entries()) {
    expect(stderr).toMatch(quoted[index]);
    expect(stderr).toContain(`code: '${code}'`);
  }
});
