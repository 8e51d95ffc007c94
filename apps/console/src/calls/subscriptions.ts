import { parseMessageId } from "@pulsekit/messageid";
import * as v from "valibot";
import { badInput, type Handlers, name } from "../call.ts";
import { MessageViews } from "../messages/message-views.ts";
import { parsePlace } from "../messages/place.ts";
import { countSealedIn } from "../messages/values.ts";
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
        // A peek shows a batch that it cannot decrypt as one message. Skipping that id would skip the whole batch.
        for (const id of ids) {
          const [first] = await subscriptions.getMessages(topic, parseMessageId(id), options);
          const count = first ? countSealedIn(first) : 1;
          if (count > 1)
            throw badInput(
              `Nothing was skipped: ${id} is an encrypted batch of ${count} messages. Give the console their decryption key, or skip them all with pulsekit subscriptions skip --id.`,
            );
        }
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
