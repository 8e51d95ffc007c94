import { defineConfig } from "vitest/config";

export default defineConfig({ test: { testTimeout: 60_000 * Number(process.env.FUZZ_FACTOR ?? 1) } });
