import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../src/index.ts";

test.each(["pulsar", "http"])(
  "a token request ends with a client of a %s URL",
  async (scheme) => {
    const giveUp = new AbortController();
    let closed;
    const issuer = createServer((request, response) => {
      if (request.method === "GET") return void response.end('{"token_endpoint":"/token"}');
      closed = once(response, "close");
      giveUp.abort();
    });
    await once(issuer.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => new Promise((resolve) => issuer.close(resolve).closeAllConnections()));
    const host = `127.0.0.1:${issuer.address().port}`;
    const auth = { oauth2: { issuerUrl: `http://${host}`, clientId: "app", clientSecret: "secret" } };
    const connecting = connect({ url: `${scheme}://${host}`, auth, signal: giveUp.signal });
    await expect(connecting).rejects.toMatchObject({ name: "AbortError" });
    // The request's own deadline is later than this test's.
    await closed;
  },
  5000,
);
