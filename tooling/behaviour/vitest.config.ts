import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => {
  const interop = mode === "interop";
  return {
    test: {
      include: interop ? ["test/**/*.test.ts", "interop/**/*.test.ts"] : ["test/**/*.test.ts"],
      globalSetup: interop ? ["harness/start-pulsar.ts"] : [],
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
