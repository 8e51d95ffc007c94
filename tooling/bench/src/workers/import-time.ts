import { createRequire } from "node:module";
import { OURS } from "../suite.ts";
import { serveJobs, timed } from "./serve-jobs.ts";

await serveJobs(({ contender }: { contender: string }) =>
  timed(async () =>
    contender === OURS ? import("@pulsekit/client") : (createRequire(import.meta.url)("pulsar-client") as unknown),
  ),
);
