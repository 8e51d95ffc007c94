// `npm run pulsar`: runs Apache Pulsar for use by hand, until Ctrl-C.
import { parseArgs } from "node:util";
import { startPulsar } from "./pulsar.ts";
import { startStrictPulsar } from "./strict-pulsar.ts";

const USAGE =
  "Usage: npm run pulsar -- [--strict] [--port 6650] [--http-port 8080] [--pulsar-version 4.2.4] [SETTING=VALUE ...]";

function parsePort(text: string): number {
  const port = Number(text);
  if (!Number.isInteger(port) || port < 1 || port > 65_535) throw new Error(`"${text}" is not a port.\n${USAGE}`);
  return port;
}

function parseSetting(text: string): [key: string, value: string] {
  const equals = text.indexOf("=");
  if (equals < 1) throw new Error(`"${text}" is not a SETTING=VALUE pair.\n${USAGE}`);
  return [text.slice(0, equals), text.slice(equals + 1)];
}

async function serve(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      port: { type: "string", default: "6650" },
      "http-port": { type: "string", default: "8080" },
      "pulsar-version": { type: "string" },
      strict: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) return console.log(USAGE);
  const options = {
    port: parsePort(values.port),
    httpPort: parsePort(values["http-port"]),
    version: values["pulsar-version"],
    settings: Object.fromEntries(positionals.map(parseSetting)),
    fullSpeed: true,
  };
  console.error("Starting Apache Pulsar, which takes about 10 s...");
  const strict = values.strict ? await startStrictPulsar(options) : undefined;
  const pulsar = strict ?? (await startPulsar(options));
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => void pulsar.close());
  console.log(`export PULSAR_URL=${pulsar.url} PULSAR_ADMIN_URL=${pulsar.adminUrl}`);
  if (strict) {
    console.log(`export PULSAR_TOKEN=${strict.token("app")} ADMIN_TOKEN=${strict.token("admin")}`);
    console.error("PULSAR_TOKEN is for the role app, which has no permissions yet: see docs/reference/permissions.md.");
  }
  console.error(`Ready. It logs to ${pulsar.logFile}. Ctrl-C stops it and deletes its data.`);
}

await serve().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
