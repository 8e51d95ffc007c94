import { pulsar } from "./npm-client.ts";
import { serveTraffic } from "./npm-program.ts";

await serveTraffic(pulsar);
