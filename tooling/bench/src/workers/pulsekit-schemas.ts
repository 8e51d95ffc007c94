import { deepStrictEqual } from "node:assert";
import type { Schema } from "@pulsekit/contracts";
import { jsonSchema, standardSchema } from "@pulsekit/schema";
import { z } from "zod";
import { serveJobs, timed } from "./serve-jobs.ts";

const validator = z.object({
  id: z.string(),
  user: z.object({ name: z.string(), email: z.string() }),
  state: z.enum(["new", "paid"]),
  note: z.string().optional(),
  lines: z.array(z.object({ sku: z.string(), count: z.int(), price: z.number() })),
});
const order = {
  id: "order-123456",
  user: { name: "Ada Lovelace", email: "ada@example.com" },
  state: "paid",
  lines: [1, 2, 3].map((count) => ({ sku: `sku-${count}`, count, price: 9.5 * count })),
};
const registry = { getSchema: async () => undefined };

async function costOf(schema: Schema<unknown>, count: number): Promise<{ encode: number; decode: number }> {
  const encode = (): Buffer => Buffer.from(schema.encode(order) as string);
  const message = { topic: "orders", data: encode(), key: undefined, keyIsBase64: false, schemaVersion: undefined };
  const decode = (): unknown => schema.decode(message, registry);
  deepStrictEqual(decode(), order);
  const repeat = async (step: () => unknown): Promise<number> => {
    const { cpuMs } = await timed(async () => {
      for (let done = 0; done < count; done++) step();
    });
    return cpuMs;
  };
  return { encode: await repeat(encode), decode: await repeat(decode) };
}

const [plain, standard] = [jsonSchema({ validator }), standardSchema(validator)];

await serveJobs(async ({ count }: { count: number }) => {
  const [base, ours] = [await costOf(plain, count), await costOf(standard, count)];
  return { encode: ours.encode / base.encode, decode: ours.decode / base.decode };
});
