// `npm test` names each package's slow files, from scripts/slow-tests.js.
const slowFiles = JSON.parse(process.env.PULSEKIT_LEFT_OUT ?? "{}")[process.env.npm_package_name ?? ""] ?? [];

// Vitest looks upwards for its settings, so these serve every package that has none of its own. Its default limits,
// 5 s for a test and 1 s for a poll, would fail a sound test on a busy machine.
export default {
  test: {
    exclude: ["**/node_modules/**", ...slowFiles],
    // A process for each file, and a pass of the built packages through Vite, would cost more than most tests do.
    isolate: false,
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 60_000 * Number(process.env.FUZZ_FACTOR ?? 1),
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000 } },
  },
};
