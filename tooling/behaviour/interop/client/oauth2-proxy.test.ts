import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer, request as httpRequest } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createAuthentication } from "@pulsekit/client";
import Pulsar from "@pulsekit/compat";
import { createCredentials, freePorts } from "@pulsekit/testbed";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";

const PROXY_AUTHORIZATION = `Basic ${Buffer.from("me:p@ss%").toString("base64")}`;
let folder;
let ca;
let keyPair;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "pulsekit-issuer-"));
  const credentials = await createCredentials(folder);
  const { certFile, keyFile } = credentials.certificate("broker");
  ca = await readFile(credentials.caFile);
  keyPair = { cert: await readFile(certFile), key: await readFile(keyFile) };
});
afterAll(() => rm(folder, { recursive: true }));

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

/** `requests` has the headers of each request. */
async function startIssuer(scheme) {
  const requests = [];
  const answer = (request, response) => {
    requests.push(request.headers);
    response.end(JSON.stringify({ token_endpoint: "/token", access_token: "t" }));
  };
  const host = await listen(scheme === "https" ? createTlsServer(keyPair, answer) : createServer(answer));
  return { host, requests, url: `${scheme}://${host}` };
}

/** A forward proxy that wants a password, and passes everything to `issuer`. `asked` has what it was asked for. */
async function startHttpProxy(issuer) {
  const asked = [];
  const target = { host: "127.0.0.1", port: Number(new URL(issuer.url).port) };
  const admits = ({ method, url, headers }) => {
    asked.push(`${method} ${url}`);
    return headers["proxy-authorization"] === PROXY_AUTHORIZATION;
  };
  const server = createServer((request, response) => {
    if (!admits(request)) return void response.writeHead(407).end();
    const { method, headers } = request;
    request.pipe(httpRequest({ ...target, method, headers }, (answer) => answer.pipe(response)));
  });
  server.on("connect", (request, socket) => {
    if (!admits(request)) return void socket.end("HTTP/1.1 407 Who are you\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(target), socket, () => {});
  });
  const host = await listen(server);
  return { host, asked, url: `http://me:p%40ss%@${host}` };
}

const tokenFrom = (issuerUrl, proxy) =>
  createAuthentication({ oauth2: { issuerUrl, clientId: "app", clientSecret: "s", ca, proxy } }).credentials();

function setProxyVariables(variables) {
  for (const name of ["http_proxy", "https_proxy", "no_proxy"])
    for (const spelling of [name, name.toUpperCase()]) vi.stubEnv(spelling, variables[spelling]);
}

describe.sequential("an OAuth2 issuer behind an HTTP proxy", () => {
  afterEach(() => vi.unstubAllEnvs());

  test("an https issuer is reached through a tunnel, and never sees the proxy's password", async () => {
    const issuer = await startIssuer("https");
    const proxy = await startHttpProxy(issuer);
    expect(await tokenFrom(issuer.url, proxy.url)).toBe("t");
    expect(proxy.asked).toEqual([`CONNECT ${issuer.host}`, `CONNECT ${issuer.host}`]);
    for (const headers of issuer.requests) {
      expect(headers).toMatchObject({ host: issuer.host, "user-agent": expect.stringMatching(/^Pulsekit /) });
      expect(headers).not.toHaveProperty("proxy-authorization");
    }
  });

  test("an http issuer is asked for by its whole URL", async () => {
    const issuer = await startIssuer("http");
    const proxy = await startHttpProxy(issuer);
    expect(await tokenFrom(issuer.url, proxy.url)).toBe("t");
    expect(proxy.asked).toEqual([`GET ${issuer.url}/.well-known/openid-configuration`, `POST ${issuer.url}/token`]);
    expect(issuer.requests[1].host).toBe(issuer.host);
  });

  test("the certificate must be for the issuer's name, not for the proxy's", async () => {
    const issuer = await startIssuer("https");
    const proxy = await startHttpProxy(issuer);
    await expect(tokenFrom(issuer.url.replace("127.0.0.1", "localhost"), proxy.url)).rejects.toThrow(/does not match/);
    expect(issuer.requests).toEqual([]);
  });

  test.for(["http", "https"])("a proxy that refuses an %s request is named as the cause", async (scheme) => {
    const issuer = await startIssuer(scheme);
    const proxy = await startHttpProxy(issuer);
    await expect(tokenFrom(issuer.url, proxy.host)).rejects.toThrow(/proxy .*407, and wants a user and password/);
  });

  test.for(["http", "https"])("a proxy that is down is named as the cause, for an %s issuer", async (scheme) => {
    const issuer = await startIssuer(scheme);
    const proxy = `127.0.0.1:${await freePorts(1)}`;
    await expect(tokenFrom(issuer.url, proxy)).rejects.toThrow(`through the proxy ${proxy}: connect ECONNREFUSED`);
  });

  test("a password with a slash is not taken for the proxy's port", () => {
    const oauth2 = { issuerUrl: "https://127.0.0.1", clientId: "app", clientSecret: "s", proxy: "me:22/22@127.0.0.1" };
    expect(() => createAuthentication({ oauth2 })).toThrow(/^[^/]*proxy must be an http:\/\/ URL[^2]*$/);
  });

  test.for([
    ["HTTPS_PROXY", undefined, 2],
    ["https_proxy", "example.com, 27.0.0.1", 2],
    ["HTTP_PROXY", undefined, 0],
    ["HTTPS_PROXY", "example.com, 127.0.0.1", 0],
    ["HTTPS_PROXY", "*", 0],
  ])("with proxy: true, %s and NO_PROXY=%s, %i requests go through it", async ([name, NO_PROXY, count]) => {
    const issuer = await startIssuer("https");
    const proxy = await startHttpProxy(issuer);
    setProxyVariables({ [name]: proxy.url, NO_PROXY });
    expect(await tokenFrom(issuer.url, true)).toBe("t");
    expect(proxy.asked).toHaveLength(count);
  });

  test("compat takes the environment's proxy, as pulsar-client does", async () => {
    const issuer = await startIssuer("http");
    const proxy = await startHttpProxy(issuer);
    setProxyVariables({ http_proxy: proxy.url });
    const broker = await listen(createServer((_, response) => response.end('{ "partitions": 0 }')));
    const login = { type: "client_credentials", issuer_url: issuer.url, client_id: "app", client_secret: "s" };
    const authentication = new Pulsar.AuthenticationOauth2(login);
    const client = new Pulsar.Client({ serviceUrl: `http://${broker}`, authentication });
    onTestFinished(() => client.close());
    await client.getPartitionsForTopic("t");
    expect(proxy.asked).toContain(`POST ${issuer.url}/token`);
    expect(proxy.asked).toHaveLength(issuer.requests.length);
  });

  test("without the option the environment's proxy is not used, but a failure points to it", async () => {
    const issuer = await startIssuer("https");
    const proxy = await startHttpProxy(issuer);
    setProxyVariables({ HTTPS_PROXY: proxy.url });
    await expect(tokenFrom(`https://127.0.0.1:${await freePorts(1)}`)).rejects.toThrow("oauth2.proxy: true");
    expect(proxy.asked).toEqual([]);
  });
});
