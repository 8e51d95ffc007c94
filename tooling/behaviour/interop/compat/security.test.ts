import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Pulsar from "@pulsekit/compat";
import { type SecurePulsar, startSecurePulsar } from "@pulsekit/testbed";
import { afterAll, beforeAll, expect, test } from "vitest";

let pulsar: SecurePulsar;

beforeAll(async () => {
  pulsar = await startSecurePulsar();
});
afterAll(() => pulsar?.close());

async function send(config: Pulsar.ClientConfigBase & { serviceUrl?: string }) {
  const client = new Pulsar.Client({ serviceUrl: pulsar.tlsUrl, tlsTrustCertsFilePath: pulsar.caFile, ...config });
  try {
    await (await client.createProducer({ topic: "compat-security" })).send({ data: Buffer.from("x") });
    return "sent";
  } catch (error) {
    return String(error);
  } finally {
    await client.close();
  }
}

const withToken = (token: string | (() => Promise<string>)) => ({
  authentication: new Pulsar.AuthenticationToken({ token }),
});

test("tokens, passwords and certificates log in", async () => {
  const { certFile, keyFile } = pulsar.certificate("app");
  for (const config of [
    withToken(pulsar.token("app")),
    withToken(async () => pulsar.token("app")),
    { ...withToken(pulsar.token("app")), serviceUrl: pulsar.tlsAdminUrl },
    { authentication: new Pulsar.AuthenticationBasic({ username: "app", password: pulsar.password("app") }) },
    { authentication: new Pulsar.AuthenticationTls({ certificatePath: certFile, privateKeyPath: keyFile }) },
    { tlsCertificateFilePath: certFile, tlsPrivateKeyFilePath: keyFile },
  ])
    expect(await send(config)).toBe("sent");
});

test("OAuth2 takes its secret directly, or from a data URL", async () => {
  const issuer = createServer((request, response) => {
    void text(request).then((body) => {
      const known = new URLSearchParams(body).get("client_secret") === "secret";
      response.end(
        JSON.stringify({ token_endpoint: `${issuerUrl}/token`, access_token: known ? pulsar.token("app") : undefined }),
      );
    });
  }).listen(0, "127.0.0.1");
  await once(issuer, "listening");
  const issuerUrl = `http://127.0.0.1:${(issuer.address() as AddressInfo).port}`;
  const secret = { client_id: "app", client_secret: "secret" };
  try {
    for (const params of [secret, { private_key: `data:application/json;base64,${btoa(JSON.stringify(secret))}` }]) {
      const authentication = new Pulsar.AuthenticationOauth2({
        type: "client_credentials",
        issuer_url: issuerUrl,
        ...params,
      });
      expect(await send({ authentication })).toBe("sent");
    }
  } finally {
    issuer.close().closeAllConnections();
  }
});

test("refusals have the official words", async () => {
  expect(await send(withToken(pulsar.token("app", -60)))).toBe("Error: Failed to create producer: AuthenticationError");
  expect(await send(withToken(pulsar.token("guest")))).toBe("Error: Failed to create producer: AuthorizationError");
});

test("the authority is checked by default, and the host name on request", async () => {
  const login = withToken(pulsar.token("app"));
  const refused = "Error: Failed to create producer: ConnectError";
  const serviceUrl = pulsar.tlsUrl.replace("127.0.0.1", "localhost");
  expect(await send({ ...login, tlsTrustCertsFilePath: undefined })).toBe(refused);
  expect(await send({ ...login, tlsTrustCertsFilePath: undefined, tlsAllowInsecureConnection: true })).toBe("sent");
  expect(await send({ ...login, serviceUrl })).toBe("sent");
  expect(await send({ ...login, serviceUrl, tlsValidateHostname: true })).toBe(refused);
});
