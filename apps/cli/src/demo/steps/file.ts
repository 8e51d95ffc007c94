import { Readable } from "node:stream";
import { openRows, type Row } from "@pulsekit/ingest";
import { ensure } from "../ensure.ts";
import type { DemoStep } from "../step.ts";

/** CSV as a spreadsheet saves it in much of Europe, with semicolons and decimal commas. */
const SPREADSHEET = `order;customer;city;status;total
A-1;Bakery;Lyon;placed;42,50
A-2;Bookshop;Porto;placed;1.280,00
A-3;Florist;Malmö;placed;18,90
A-4;Garage;Graz;placed;310,00
A-1;Bakery;Lyon;paid;42,50
A-2;Bookshop;Porto;paid;1.280,00
A-1;Bakery;Lyon;shipped;42,50
`;

export const fileStep: DemoStep = {
  title: "A spreadsheet goes into a topic, and comes back as typed messages",
  async run({ client, admin, signal, topic, say }) {
    const rows: Row[] = [];
    const input = await openRows(Readable.from([SPREADSHEET]), { key: "order", signal });
    for await (const batch of input.batches()) rows.push(...batch);
    await input.close();

    const orders = topic("orders");
    await admin?.topics.create(orders, { partitions: 2, signal });
    const consumer = await client.subscribe({ topic: orders, subscription: client.subscriptionName("demo"), signal });
    const producer = await client.createProducer({ topic: orders, signal });
    await Promise.all(rows.map(({ key, value }) => producer.send({ key, value }, { signal })));

    const received: string[] = [];
    while (received.length < rows.length) received.push((await consumer.receive({ signal })).data.toString());
    ensure(
      rows.every(({ value }) => received.includes(value)),
      "every row comes back",
    );
    say(SPREADSHEET.split("\n").slice(0, 3).concat("...").join("\n"));
    say(`${rows.length} rows sent and ${received.length} received. The second:\n${rows[1]?.value}`);
    await Promise.all([producer.close(), consumer.unsubscribe({ signal })]);
  },
};
