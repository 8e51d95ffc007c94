import { createMessageId, parseMessageId } from "@pulsekit/messageid";
import { toLetter } from "../src/letter.ts";

export const DEAD = "persistent://public/default/orders-billing-DLQ";

export function messageAt(id: string, fields = {}) {
  const data = Buffer.from(id);
  const own = { id: createMessageId({ ...parseMessageId(id), topic: DEAD }), topic: DEAD, data, value: data };
  return { ...own, properties: {}, publishTime: 0, ...fields };
}

export const letterAt = (id: string, fields = {}) => toLetter([messageAt(id, fields)]).letter;
