// The same class inside an HTTP server that has its own lifecycle. Nothing here comes from a config file.
import { createServer } from "node:http";
import { createBus, pulsarTransport, RemoteError } from "@pulsekit/bus";
import { connect } from "@pulsekit/client";
import { startHost } from "@pulsekit/microservlet";
import DateExtractor from "./date-extractor.ts";

const { PULSAR_URL = "pulsar://127.0.0.1:6650", PORT = "8000" } = process.env;
const namespace = process.env.MSB_MICROSERVLET_NAMESPACE ?? "search:parsers:facets:v1";

const client = await connect(PULSAR_URL);
const bus = await createBus({ transport: pulsarTransport(client), service: { name: "date-extractor" } });
const host = await startHost({ bus });
await host.manager.initMicroservice(namespace, DateExtractor);
await bus.requester.prepare(namespace);

const server = createServer(({ url = "" }, response) => {
  const q = new URLSearchParams(url.replace(/^[^?]*/, "")).get("q");
  void bus.requester
    .request(namespace, { query: { q } })
    .catch((error: unknown) => (error instanceof RemoteError ? error.payload : { statusCode: 503, body: null }))
    .then(({ statusCode = 200, body }) =>
      response.writeHead(statusCode, { "content-type": "application/json" }).end(JSON.stringify(body)),
    );
});
server.listen(Number(PORT), "127.0.0.1", () => console.log("Listening on", server.address()));

await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
await new Promise((resolve) => server.close(resolve));
await host.close();
await bus.close();
await client.close();
