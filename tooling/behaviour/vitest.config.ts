import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => {
  const interop = mode === "interop";
  const oldest = mode === "oldest";
  // `npm test -- --coverage` names a folder. The workers, and the commands that they start, leave V8's counts there.
  const counts = process.env.BEHAVIOUR_COVERAGE;
  if (counts) process.env.NODE_V8_COVERAGE = counts;
  return {
    test: {
      include: interop ? ["test/**/*.test.ts", "interop/**/*.test.ts"] : ["test/**/*.test.ts"],
      // test/broker holds the embedded broker to the answers of 4.2.4, with no client in between.
      exclude: oldest ? ["test/broker/**"] : [],
      globalSetup: interop || oldest ? ["harness/start-pulsar.ts"] : [],
      setupFiles: counts ? ["harness/save-coverage.ts"] : [],
      provide: { oldest },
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
