import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Client } from "@pulsekit/compat";
import { installNodePeer, type SecurePulsar, startSecurePulsar } from "@pulsekit/testbed";
import { afterAll, beforeAll, expect, test } from "vitest";
import { outcomesOf } from "../../test/compat/departures.ts";
import { runFixture } from "../../test/compat/run-program.ts";

let pulsar: SecurePulsar;
let nodeModules = "";
const issuers: http.Server[] = [];

beforeAll(async () => {
  ({ nodeModules } = await installNodePeer());
  pulsar = await startSecurePulsar();
}, 900_000);
afterAll(() => {
  for (const issuer of issuers) issuer.close().closeAllConnections();
  return pulsar?.close();
});

/** An OAuth2 issuer that knows one client. Gives its URL. */
async function startIssuer(scheme: string, server: http.Server): Promise<string> {
  issuers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `${scheme}://127.0.0.1:${(server.address() as AddressInfo).port}`;
  server.on("request", (request, response) => {
    void text(request).then((body) => {
      if (request.url === "/.well-known/openid-configuration")
        return response.end(JSON.stringify({ token_endpoint: `${url}/token` }));
      const form = new URLSearchParams(body);
      if (form.get("client_id") !== "app" || form.get("client_secret") !== "12345")
        return response.writeHead(401).end('{ "error": "invalid_client" }');
      return response.end(JSON.stringify({ access_token: pulsar.token("app"), expires_in: 3600 }));
    });
  });
  return url;
}

test("TLS and authentication succeed and fail alike with both packages", async ({ signal }) => {
  const own = pulsar.certificate("broker");
  const secure = {
    plainUrl: pulsar.url,
    tlsUrl: pulsar.tlsUrl,
    httpsUrl: pulsar.tlsAdminUrl,
    caFile: pulsar.caFile,
    ...pulsar.certificate("app"),
    tokens: { app: pulsar.token("app"), expired: pulsar.token("app", -60), guest: pulsar.token("guest") },
    password: pulsar.password("app"),
    issuerUrl: await startIssuer("http", http.createServer()),
    tlsIssuerUrl: await startIssuer(
      "https",
      https.createServer({ cert: readFileSync(own.certFile), key: readFileSync(own.keyFile) }),
    ),
  };
  const options = { signal, env: { SECURE: JSON.stringify(secure) } };
  const [official, ours] = await Promise.all([
    runFixture("secure", pulsar, { ...options, nodeModules }),
    runFixture("secure", pulsar, options),
  ]);
  // The C++ library also prints log lines of its own.
  expect(outcomesOf(ours)).toEqual(outcomesOf(official));
  // Two packages that failed everywhere would agree too.
  expect(outcomesOf(official)).toMatchObject({
    "with 'a token'": "'sent'",
    "with 'a password'": "'sent'",
    "with 'a certificate'": "'sent'",
    "with 'OAuth2 over HTTPS'": "'sent'",
  });
});

test("a refusal that reads as ConnectError has its own code", async () => {
  const client = new Client({ serviceUrl: pulsar.url });
  await expect(client.createProducer({ topic: "compat-security" })).rejects.toMatchObject({
    message: "Failed to create producer: ConnectError",
    code: "AUTHENTICATION_FAILED",
  });
  await client.close();
});

test("certificate files alone authenticate, though not in pulsar-client", async () => {
  const { certFile, keyFile } = pulsar.certificate("app");
  const files = {
    tlsTrustCertsFilePath: pulsar.caFile,
    tlsCertificateFilePath: certFile,
    tlsPrivateKeyFilePath: keyFile,
  };
  const client = new Client({ serviceUrl: pulsar.tlsUrl, ...files });
  expect((await client.createProducer({ topic: "compat-security" })).isConnected()).toBe(true);
  await client.close();
});
