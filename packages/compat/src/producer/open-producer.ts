import type { Client, Producer } from "@pulsekit/client";
import { isPulsekitError, parseTopicName } from "@pulsekit/contracts";
import { noop } from "@pulsekit/support";
import type { ProducerSettings } from "./config.ts";

/** What this package uses of the client's producer. */
export interface Sender extends Pick<Producer<Buffer>, "name" | "topic" | "send" | "flush" | "close"> {
  stats(): { readonly connected: boolean; readonly partitions: number };
}

export async function openProducer(client: Client, { options, opensWithoutKey }: ProducerSettings): Promise<Sender> {
  const open = (): Promise<Sender> => client.createProducer(options);
  try {
    return await open();
  } catch (error) {
    if (!opensWithoutKey || !isPulsekitError(error, "ENCRYPTION_FAILED")) throw error;
    return awaitingKey(open, parseTopicName(options.topic).fullName, options.name);
  }
}

/** A sender that tries to open the producer at each send. Sends fail for as long as the public key is unavailable. */
function awaitingKey(open: () => Promise<Sender>, topic: string, name = ""): Sender {
  let opened: Sender | undefined;
  let opening: Promise<Sender> | undefined;
  const tryOpen = async (): Promise<Sender> => {
    try {
      return (opened = await open());
    } catch (error) {
      opening = undefined;
      throw error;
    }
  };
  // Every call waits directly on the same promise, so they keep their order.
  return {
    topic,
    get name() {
      return opened?.name ?? name;
    },
    send: (message) => (opening ??= tryOpen()).then((producer) => producer.send(message)),
    flush: async () => opening?.then((producer) => producer.flush(), noop),
    close: async () => opening?.then((producer) => producer.close(), noop),
    stats: () => opened?.stats() ?? { connected: false, partitions: 1 },
  };
}
