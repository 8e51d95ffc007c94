import { parseMessageId } from "@pulsekit/messageid";
import * as v from "valibot";
import { type Handlers, name } from "../call.ts";
import { MessageViews } from "../messages/message-views.ts";
import { parsePlace } from "../messages/place.ts";
import type { Settings } from "../options.ts";

const PEEKED = 20;

export function subscriptionCalls({ client, admin, decryption }: Settings): Handlers<"peek" | "skip" | "reset"> {
  const { subscriptions } = admin;
  const which = { topic: name, subscription: name };
  return {
    peek: {
      kind: "read",
      input: v.object(which),
      async run({ topic, subscription }, { signal }) {
        const messages = await subscriptions.peek(topic, subscription, { count: PEEKED, client, decryption, signal });
        return new MessageViews(client).ofAll(messages);
      },
    },
    skip: {
      kind: "change",
      input: v.object({ ...which, ids: v.pipe(v.array(name), v.nonEmpty(), v.maxLength(1000)) }),
      async run({ topic, subscription, ids }, { signal }) {
        const options = { client, decryption, signal };
        const skipped = await subscriptions.skipMessages(topic, subscription, ids.map(parseMessageId), options);
        return { skipped: skipped.length };
      },
    },
    reset: {
      kind: "change",
      input: v.object({ ...which, to: name }),
      async run({ topic, subscription, to }, { signal }) {
        await subscriptions.reset(topic, subscription, parsePlace(to), { signal });
        return {};
      },
    },
  };
}
