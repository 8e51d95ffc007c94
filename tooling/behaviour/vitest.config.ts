import { defineConfig } from "vitest/config";
import { parseTarget, type Target } from "./harness/target.ts";

/** These start brokers of their own, or show what does not depend on the broker, so they run on the embedded broker alone. */
const ANY_BROKER = [
  "test/clock/**",
  "test/broker-data/**",
  "test/broker/{embedded,memory}.test.ts",
  "test/production/**",
  "test/secrets/**",
  "test/types/**",
];

/** `npm test` names the slow files, from scripts/slow-tests.js. */
const SLOW: string[] = JSON.parse(process.env.PULSEKIT_LEFT_OUT ?? "{}")["@pulsekit/behaviour"] ?? [];

/** Scalable topics came with Pulsar 5. */
const SCALABLE = ["test/scalable/**", "interop/scalable/**"];

function filesFor(mode: string, { pulsar, proxy, profile, rabbitMq, store }: Target) {
  if (mode === "interop")
    return { include: ["test/**/*.test.ts", "interop/**/*.test.ts"], exclude: [...ANY_BROKER, ...SCALABLE] };
  if (profile) return { include: ["interop/strict/*.test.ts"] };
  // RabbitMQ 3.10 has no setting that forbids transient queues.
  if (rabbitMq) return { include: [`interop/services/rabbitmq${rabbitMq.startsWith("3.") ? "" : "*"}.test.ts`] };
  // test/broker holds the embedded broker to the answers of a recent Pulsar, with no client or proxy in between.
  const recentOnly = proxy || /^(3|4\.0)\./.test(pulsar ?? "") ? ["test/broker/**"] : [];
  const tooNew = /^[34]\./.test(pulsar ?? "") ? SCALABLE : [];
  return {
    include: ["test/**/*.test.ts", ...(pulsar && !proxy ? ["interop/scalable/*.test.ts"] : [])],
    exclude: pulsar || store ? [...recentOnly, ...tooNew, ...ANY_BROKER] : SLOW,
  };
}

export default defineConfig(({ mode }) => {
  const target = parseTarget(mode);
  // `npm test -- --coverage` names a folder. The workers, and the commands that they start, leave V8's counts there.
  const counts = process.env.BEHAVIOUR_COVERAGE;
  if (counts) process.env.NODE_V8_COVERAGE = counts;
  return {
    test: {
      ...filesFor(mode, target),
      globalSetup: mode === "interop" || (target.pulsar && !target.profile) ? ["harness/start-pulsar.ts"] : [],
      setupFiles: counts ? ["harness/save-coverage.ts"] : [],
      provide: { target },
      // Built packages load as users load them, without a pass through Vite.
      server: { deps: { external: [/\/dist\//] } },
      // Tests mostly wait for a broker, so many more run at once than there are cores.
      sequence: { concurrent: true },
      maxConcurrency: 6,
      maxWorkers: 3,
      isolate: false,
      testTimeout: 120_000,
      hookTimeout: 300_000,
    },
  };
});
