import pulsar from "@pulsekit/compat";
import { serveTraffic } from "./npm-program.ts";

await serveTraffic(pulsar);
