import { parseMessageId } from "@pulsekit/messageid";
import * as v from "valibot";
import { type Handlers, name, shortText, wholeNumber } from "../call.ts";
import { MessageViews, OPENED_LENGTH } from "../messages/message-views.ts";
import { findMessages, readMessage } from "../messages/search.ts";
import { sendDraft } from "../messages/send.ts";
import { tail } from "../messages/tail.ts";
import type { Settings } from "../options.ts";

const MAX_LISTED = 1000;
/** A multiple of three, so that each piece is base64 by itself. */
const PIECE_BYTES = 3 * 2 ** 16;

export function messageCalls(settings: Settings): Handlers<"messages" | "message" | "payload" | "tail" | "send"> {
  const filter = v.object({ key: shortText, property: shortText, text: shortText });
  const one = v.object({ topic: name, id: name });
  return {
    messages: {
      kind: "read",
      input: v.object({ topic: name, from: name, count: wholeNumber(1, MAX_LISTED), filter }),
      run: (search, { signal }) => findMessages(settings, search, signal),
    },
    message: {
      kind: "read",
      input: one,
      async run({ topic, id }, { signal }) {
        const message = await readMessage(settings, topic, parseMessageId(id), signal);
        return new MessageViews(settings.client).of(message, OPENED_LENGTH);
      },
    },
    payload: {
      kind: "read",
      input: one,
      async run({ topic, id }, { signal, send }) {
        const { data, error } = await readMessage(settings, topic, parseMessageId(id), signal);
        if (error) throw error;
        for (let start = 0; start < data.length; start += PIECE_BYTES) {
          await send(data.toString("base64", start, start + PIECE_BYTES));
          signal.throwIfAborted();
        }
      },
    },
    tail: {
      kind: "read",
      endless: true,
      input: v.object({ topic: name, filter }),
      run: (input, context) => tail(settings, input.topic, input.filter, context),
    },
    send: {
      kind: "change",
      input: v.object({
        topic: name,
        form: v.picklist(["text", "base64", "tombstone"]),
        value: v.string(),
        key: v.optional(v.string()),
        keyIsBase64: v.boolean(),
        orderingKey: v.optional(v.string()),
        eventTime: v.optional(wholeNumber(0)),
        properties: v.array(v.tuple([v.string(), v.string()])),
      }),
      run: async (draft, { signal }) => ({ id: await sendDraft(settings.client, draft, signal) }),
    },
  };
}
