import { once } from "node:events";
import { createServer } from "node:http";
import { describeError, PulsekitError } from "@pulsekit/contracts";

export interface HealthServer {
  readonly url: string;
  close(): Promise<void>;
}

/** `/healthz` says that the process is alive, and `/readyz` that it takes requests. */
export async function startHealthServer(host: string, port: number, isReady: () => boolean): Promise<HealthServer> {
  const server = createServer(({ url = "" }, response) => {
    const [statusCode, status] = answer(url.split("?", 1)[0], isReady);
    response.writeHead(statusCode, { "content-type": "application/json", "cache-control": "no-store" });
    response.end(JSON.stringify({ status }));
  });
  await once(server.listen(port, host), "listening").catch((cause: unknown) => {
    const message = `Cannot serve the health routes on ${host}:${port}: ${describeError(cause)}. Choose another health.port`;
    throw new PulsekitError("LISTEN_FAILED", message, { cause });
  });
  const address = server.address();
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${typeof address === "object" ? address?.port : port}`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

function answer(path: string | undefined, isReady: () => boolean): [number, string] {
  if (path === "/healthz") return [200, "alive"];
  if (path === "/readyz") return isReady() ? [200, "ready"] : [503, "not ready"];
  return [404, "not found"];
}
