import { readFileSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text as readBody } from "node:stream/consumers";
import { inspect } from "node:util";
import { createAdmin } from "@pulsekit/admin";
import { connect } from "@pulsekit/client";
import { startSecurePulsar } from "@pulsekit/testbed";
import { afterAll, beforeAll, expect } from "vitest";
import { eventually } from "#harness";
import { code, expectNothingMore, heard, test } from "../../test/client/support.ts";

let pulsar;
let tls;
let folder;

beforeAll(async () => {
  pulsar = await startSecurePulsar({ settings: { authenticationRefreshCheckSeconds: 2 } });
  tls = { ca: readFileSync(pulsar.caFile) };
  folder = await mkdtemp(join(tmpdir(), "pulsekit-logins-"));
});
afterAll(() => Promise.all([pulsar?.close(), folder && rm(folder, { recursive: true })]));

async function roundTrip(client, topic) {
  const consumer = await client.subscribe({ topic, subscription: "s" });
  await expectNothingMore(await client.createProducer({ topic }), consumer);
}

async function fileWith(name, content) {
  await writeFile(join(folder, name), content);
  return join(folder, name);
}

function certificate(role) {
  const { certFile, keyFile } = pulsar.certificate(role);
  return { ...tls, cert: readFileSync(certFile), key: readFileSync(keyFile) };
}

const LOGINS = {
  "a token": () => ({ tls, auth: { token: pulsar.token("app") } }),
  "a token file": async () => ({ tls, auth: { tokenFile: await fileWith("token", `${pulsar.token("app")}\n`) } }),
  "a password": () => ({ tls, auth: { username: "app", password: pulsar.password("app") } }),
  "a client certificate": () => ({ tls: certificate("app") }),
  "a method of the user's": () => ({
    tls,
    auth: { method: "token", credentials: () => Buffer.from(pulsar.token("app")) },
  }),
};

test.for(Object.keys(LOGINS))(
  "%s logs in over TLS, with binary and HTTPS lookups",
  async (login, { own, uniqueName }) => {
    const options = await LOGINS[login]();
    for (const url of [pulsar.tlsUrl, pulsar.tlsAdminUrl])
      await roundTrip(await own(connect({ url, ...options })), uniqueName());
  },
);

test("a token that expires is replaced on the broker's challenge, with no reconnect", async ({ own, topic }) => {
  let supplied = 0;
  const token = async () => pulsar.token("app", ++supplied === 1 ? 8 : undefined);
  const client = await own(connect({ url: pulsar.tlsUrl, tls, auth: { token } }));
  const disconnects = heard(client, "disconnected");
  const producer = await client.createProducer({ topic });
  await eventually(() => supplied === 2);
  await expectNothingMore(producer, await client.createReader({ topic }));
  expect(disconnects).toEqual([]);
});

/** An issuer that knows one client, and echoes what it was sent when it refuses. */
async function startIssuer(own) {
  const grants = [];
  const server = createServer((request, response) => {
    void readBody(request).then((body) => {
      const form = Object.fromEntries(new URLSearchParams(body));
      if (request.url === "/realm/.well-known/openid-configuration")
        return response.end(JSON.stringify({ token_endpoint: `${url}/token` }));
      if (form.client_secret !== "open & sesame")
        return response.writeHead(401).end(JSON.stringify({ error: "invalid_client", error_description: body }));
      grants.push(form);
      return response.end(JSON.stringify({ access_token: pulsar.token("app"), expires_in: 3600 }));
    });
  });
  await new Promise((resolve) => own(server).listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}/realm`;
  return { url, grants };
}

test("OAuth2 client credentials fetch one token, from options or a key file", async ({ own, uniqueName }) => {
  const { url: issuerUrl, grants } = await startIssuer(own);
  const keyFile = await fileWith(
    "key.json",
    JSON.stringify({ client_id: "app", client_secret: "open & sesame", issuer_url: issuerUrl }),
  );
  for (const oauth2 of [
    { issuerUrl, clientId: "app", clientSecret: "open & sesame", audience: "pulsar" },
    { keyFile, scope: "write" },
  ]) {
    await roundTrip(await own(connect({ url: pulsar.tlsUrl, tls, auth: { oauth2 } })), uniqueName());
  }
  expect(grants).toMatchObject([
    { grant_type: "client_credentials", client_id: "app", audience: "pulsar" },
    { scope: "write" },
  ]);
});

test("the admin client authenticates by OAuth2 without the client", async ({ own }) => {
  const { url: issuerUrl, grants } = await startIssuer(own);
  const oauth2 = { issuerUrl, clientId: "app", clientSecret: "open & sesame" };
  const admin = createAdmin({ url: pulsar.tlsAdminUrl, tls, auth: { oauth2 } });
  for (let call = 0; call < 3; call++) expect(await admin.version()).toMatch(/^\d/);
  expect(grants).toHaveLength(1);
  await expect(createAdmin({ url: pulsar.tlsAdminUrl, tls }).version()).rejects.toMatchObject({
    code: "AUTHENTICATION_FAILED",
  });
});

test("a bad login fails at once, says why, and shows no credentials", async ({ own }) => {
  const { url: issuerUrl } = await startIssuer(own);
  const [wrong, expired] = [`${pulsar.token("app")}x`, pulsar.token("app", -60)];
  const cases = [
    [{ token: wrong }, wrong, /does not accept these "token" credentials/],
    [{ token: expired }, expired, /the token expired at 20/],
    [{ username: "app", password: "hunter2" }, "hunter2", /"basic" credentials/],
    [{ oauth2: { issuerUrl, clientId: "app", clientSecret: "hunter2" } }, "hunter2", /401 \(invalid_client\)/],
    [{ oauth2: { keyFile: await fileWith("broken.json", '{"client_secret": hunter2}') } }, "hunter2", /must be JSON/],
    [undefined, "Bearer", /requires authentication/],
  ];
  for (const [auth, secret, reason] of cases) {
    for (const url of [pulsar.tlsUrl, pulsar.tlsAdminUrl]) {
      const error = await connect({ url, tls, auth }).catch((failure) => failure);
      expect(error).toMatchObject({
        code: "AUTHENTICATION_FAILED",
        retriable: false,
        message: expect.stringMatching(reason),
      });
      expect(inspect(error, { depth: 10, showHidden: true })).not.toContain(secret);
    }
  }
});

test("a role without permission is refused at once", async ({ own, topic }) => {
  const client = await own(connect({ url: pulsar.tlsUrl, tls, auth: { token: pulsar.token("guest") } }));
  await expect(client.createProducer({ topic })).rejects.toEqual(code("NOT_AUTHORIZED"));
});

test("host names and authorities are verified unless the user says otherwise", async ({ own }) => {
  const auth = { token: pulsar.token("app") };
  const url = pulsar.tlsUrl.replace("127.0.0.1", "localhost");
  await expect(connect({ url, tls, auth })).rejects.toMatchObject({
    code: "TLS_FAILED",
    retriable: false,
    message: expect.stringMatching(/localhost.*host name/),
  });
  await expect(connect({ url: pulsar.tlsUrl, auth })).rejects.toEqual(code("TLS_FAILED"));
  await expect(connect({ url: pulsar.tlsUrl.replace("+ssl", ""), auth })).rejects.toThrow(/without TLS/);
  for (const lax of [{ ...tls, verifyHostname: false }, { allowInsecure: true }]) {
    expect((await own(connect({ url, tls: lax, auth }))).stats().connections).toBe(1);
  }
});

test.for(["tlsUrl", "tlsAdminUrl"])(
  "failover stays at a %s whose brokers allow the role nothing",
  async (kind, { broker, own }) => {
    const auth = { token: pulsar.token("guest") };
    const client = await own(connect({ url: pulsar[kind], tls, auth, failover: { secondaries: [broker.url] } }));
    expect(client.stats().url).toBe(pulsar[kind]);
  },
);
