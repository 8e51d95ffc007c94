import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Built packages load as users load them, without a pass through Vite.
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
