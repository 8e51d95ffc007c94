import { amqpTransport } from "@pulsekit/bus-amqp";
import { connectOrStartRabbitMq } from "@pulsekit/testbed";
import { afterAll, beforeAll, describe } from "vitest";
import { target } from "#harness";
import { defineConformance } from "../../test/services/conformance.ts";
import { defineEndToEnd } from "../../test/services/end-to-end.ts";
import { serviceTest } from "../../test/services/service-test.ts";
import { defineAmqpBehaviour } from "./amqp-behaviour.ts";
import { defineMsbInterop } from "./msb-peer.ts";

// One file, so that RabbitMQ starts once.
let rabbit;
beforeAll(async () => {
  rabbit = await connectOrStartRabbitMq({ version: target.rabbitMq });
});
afterAll(() => rabbit?.close());

const url = () => rabbit.url;
const test = serviceTest(({ task: _ }, use) => use(() => amqpTransport(url())));

describe("conformance", () => defineConformance(test));
describe("topology and faults", () => defineAmqpBehaviour(test, url));
describe("the npm package msb", () => defineMsbInterop(test, url));
describe("end to end", () => defineEndToEnd(test, url));
