import { startConsole } from "@pulsekit/console";
import { test as brokerTest } from "#harness";

export const NO_FILTER = { key: "", property: "", text: "" };

/** Calls a console as its page does. */
export function callsOf(url: string, more: Record<string, string> = {}) {
  const token = new URL(url).searchParams.get("token") ?? "";
  let cluster = "";
  const post = (name, input, { headers = {}, signal } = {}) =>
    fetch(new URL(`api/${name}`, url), {
      method: "POST",
      headers: {
        "content-type": "application/x-pulsekit-call",
        "pulsekit-token": token,
        "pulsekit-cluster": encodeURIComponent(cluster),
        ...more,
        ...headers,
      },
      body: JSON.stringify(input),
      signal,
    });
  async function* stream(name, input, signal?) {
    if (name !== "session") cluster ||= (await call("session")).cluster;
    let rest = "";
    for await (const text of (await post(name, input, { signal })).body.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split("\n");
      rest = lines.pop();
      for (const line of lines.filter(Boolean).map((each) => JSON.parse(each))) {
        if (line.error) throw Object.assign(new Error(line.error.message), line.error);
        if (line.end) return;
        yield line.data;
      }
    }
    throw new Error("The answer was cut off");
  }
  const steps = async (name, input = {}) => {
    const all = [];
    for await (const step of stream(name, input)) all.push(step);
    return all;
  };
  /** The answer, or a stream's last step. */
  const call = async (name, input = {}) => (await steps(name, input)).at(-1);
  const messages = (topic, { from = "latest", count = 100, ...filter } = {}) =>
    call("messages", { topic, from, count, filter: { ...NO_FILTER, ...filter } });
  const send = (topic, draft) =>
    call("send", { topic, form: "text", value: "", keyIsBase64: false, properties: [], ...draft });
  return { url, post, stream, steps, call, messages, send };
}

/** Adds a namespace that keeps its messages, `orders` as a topic's name there, and `web`, a console for that namespace. */
export function withConsole(test: typeof brokerTest) {
  return test.extend<{ namespace: string; orders: string; web: ReturnType<typeof callsOf> }>({
    namespace: async ({ admin, uniqueName }, use) => {
      const namespace = `public/${uniqueName("console")}`;
      await admin.namespaces.create(namespace);
      await admin.namespaces.setRetention(namespace, { timeMinutes: 60, sizeMb: -1 });
      await use(namespace);
    },
    orders: ({ namespace }, use) => use(`persistent://${namespace}/orders`),
    web: async ({ client, admin, namespace, own }, use) => {
      const { url } = await own(startConsole({ client, admin, namespaces: [namespace], services: { namespace } }));
      await use(callsOf(url));
    },
  });
}

export const test = withConsole(brokerTest);

/** Sends the messages in one turn, so that they share a batch unless `options` say otherwise. */
export async function publish(client, topic, messages, options = {}) {
  const producer = await client.createProducer({ topic, ...options });
  const ids = await Promise.all(messages.map((message) => producer.send(message)));
  await producer.close();
  return ids.map(String);
}

/** Has the subscription billing give up on one message for each reason. It stays connected, and receives what is replayed. */
export async function letDie(client, topic, reasons, options = {}) {
  const consumer = await client.subscribe({
    topic,
    subscription: "billing",
    type: "shared",
    deadLetter: true,
    ...options,
  });
  const messages = reasons.map((_, index) => ({ key: `order-${index}`, value: `{"index":${index}}` }));
  await publish(client, topic, messages, { batching: false });
  for (const _ of reasons) {
    const message = await consumer.receive();
    await consumer.deadLetter(message, { reason: reasons[JSON.parse(String(message.value)).index] });
  }
  return consumer;
}
