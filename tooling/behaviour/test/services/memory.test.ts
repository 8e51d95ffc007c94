import { memoryTransport } from "@pulsekit/bus";
import { defineConformance } from "./conformance.ts";
import { serviceTest } from "./service-test.ts";

defineConformance(
  serviceTest(({ task: _ }, use) => {
    const transport = memoryTransport();
    return use(() => transport);
  }),
);
