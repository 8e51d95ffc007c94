import type { RequestPayload, Responder } from "@pulsekit/bus";
import { PulsekitError } from "@pulsekit/contracts";
import type { DemoStep } from "../step.ts";

class YearFinder {
  process({ query }: RequestPayload, responder: Responder): Promise<void> {
    const years = String(query?.q).match(/\b\d{4}\b/g) ?? [];
    return responder.send({ statusCode: 200, body: years.map(Number) });
  }
}

export const requestStep: DemoStep = {
  title: "A service is one class, and a request is one call",
  async run({ client, signal, topic, say }) {
    const [{ createBus, pulsarTransport }, { startHost }] = await Promise.all([
      import("@pulsekit/bus"),
      import("@pulsekit/microservlet"),
    ]);
    const namespace = topic("years:v1");
    // Without an agent, every topic that the step creates has the demo's prefix.
    const bus = await createBus({
      transport: pulsarTransport(client),
      service: { name: "year-finder" },
      monitorAgent: false,
      signal,
    });
    const host = await startHost({ bus });
    try {
      await host.manager.initMicroservice(namespace, YearFinder, { signal });
      const request = { query: { q: "London 2012, then Paris 2024" } };
      say(`request   ${namespace} ${JSON.stringify(request)}`);
      const response = await bus.requester.request(namespace, request, { responseTimeoutMs: 60_000, signal });
      say(`response  ${JSON.stringify(response)}`);
      if (JSON.stringify(response.body) !== "[2012,2024]")
        throw new PulsekitError("DEMO_FAILED", "The service gave the wrong years");
    } finally {
      await host.close();
      await bus.close();
    }
  },
};
