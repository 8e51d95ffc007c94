import type { Bus, ResponsePayload } from "@pulsekit/bus";
import { describeError, PulsekitError } from "@pulsekit/contracts";
import { printableJson } from "@pulsekit/support";
import type { Command } from "commander";
import { wholeNumber } from "../arguments.ts";
import { approveChange } from "../connection/change.ts";
import { addYesFlag } from "../connection/flags.ts";
import { UsageError } from "../failure.ts";
import { interruptible } from "../interrupt.ts";
import { addBusFlags, type BusFlags, withBus } from "../services/open-bus.ts";
import { writeOut } from "../terminal/output.ts";

interface RequestFlags extends BusFlags {
  readonly timeout: number;
  readonly responses?: number;
  readonly tag?: string[];
  readonly routingKey?: string;
}

export function registerRequest(program: Command): void {
  const command = program
    .command("request")
    .description("call a service, and print each response as a line of JSON")
    .argument("<namespace>", "such as search:parsers:facets:v1")
    .argument("[json]", `the payload, such as '{"query":{"q":"London 2015"}}'`, "{}")
    .option("--timeout <ms>", "how long to wait", wholeNumber(1, 2 ** 31 - 1), 5000)
    .option(
      "--responses <count>",
      "wait for this many, and for all that acks promise; -1 collects until the timeout",
      wholeNumber(-1),
    )
    .option("--tag <tag>", "add a tag; can be repeated", (tag, tags?: string[]) => [...(tags ?? []), tag])
    .option("--routing-key <key>", "for services with binding keys");
  addBusFlags(addYesFlag(command)).action(async (namespace: string, json: string, flags: RequestFlags) => {
    const { checkNamespace } = await import("@pulsekit/bus");
    try {
      checkNamespace(namespace);
    } catch (error) {
      throw new UsageError(describeError(error));
    }
    const payload = parsePayload(json);
    await interruptible(async (signal) => {
      // A request never uses the admin API, so there are no two URLs to compare.
      await approveChange({ ...flags, typedAlone: undefined }, { action: `call ${namespace}`, signal });
      await withBus(flags, (bus) => call(bus, namespace, payload, flags, signal), { signal });
    });
  });
}

function parsePayload(json: string): object {
  let payload: unknown;
  try {
    payload = JSON.parse(json);
  } catch (error) {
    throw new UsageError(`The payload is not JSON: ${describeError(error)}. Put it in single quotes`);
  }
  if (typeof payload !== "object" || payload === null)
    throw new UsageError(`The payload must be an object, such as '{"body":1}'`);
  return payload;
}

async function call(
  { requester }: Bus,
  namespace: string,
  payload: object,
  flags: RequestFlags,
  signal: AbortSignal,
): Promise<void> {
  const { RemoteError, RequestTimeoutError } = await import("@pulsekit/bus");
  const { timeout: responseTimeoutMs, responses: waitForResponses, tag: tags, routingKey } = flags;
  const options = { responseTimeoutMs, waitForResponses, tags, routingKey, signal };
  const print = (response: ResponsePayload): Promise<void> => writeOut(`${printableJson(JSON.stringify(response))}\n`);
  // Create the reply topic first, so that this does not count against the service's response timeout.
  if (waitForResponses !== 0) await requester.prepare(namespace, { signal });

  if (waitForResponses === undefined) {
    const response = await requester.request(namespace, payload, options).catch(async (error: unknown) => {
      if (error instanceof RemoteError) await print(error.payload);
      throw error;
    });
    return print(response);
  }
  let count = 0;
  let failure: ResponsePayload | undefined;
  for await (const response of requester.requestMany(namespace, payload, options)) {
    count++;
    if (typeof response.statusCode === "number" && response.statusCode >= 400) failure ??= response;
    await print(response);
  }
  if (failure !== undefined) throw new RemoteError(namespace, failure);
  if (count === 0 && waitForResponses !== 0) throw new RequestTimeoutError(namespace, responseTimeoutMs, "sent");
  if (count < waitForResponses)
    throw new PulsekitError("REQUEST_TIMEOUT", `Only ${count} of ${waitForResponses} responses came in time`);
}
