import { jsonSchema } from "@pulsekit/schema";
import { createTableView } from "@pulsekit/tableview";
import { entriesAsTable, sortedEntries } from "../../table/render.ts";
import { ensure } from "../ensure.ts";
import type { DemoStep } from "../step.ts";

interface Order {
  readonly status: string;
}

export const liveViewStep: DemoStep = {
  title: "The topic is also a live table: the latest value of each key",
  async run({ client, signal, topic, say }) {
    const options = { topic: topic("orders"), schema: jsonSchema<Order>(), signal };
    const view = await createTableView(client, options);
    try {
      say(entriesAsTable(sortedEntries(view)));
      view.listen((key, order) =>
        say(`The view hears: ${key} is ${order === null ? "deleted" : `now ${order.status}`}`),
      );
      const producer = await client.createProducer(options);
      await producer.send({ key: "A-3", value: { ...view.get("A-3"), status: "paid" } }, { signal });
      await producer.send({ key: "A-4", value: null }, { signal });
      await view.refresh({ signal });
      ensure(view.get("A-3")?.status === "paid" && !view.has("A-4"), "the view follows the topic");
      await producer.close();
    } finally {
      await view.close();
    }
  },
};
