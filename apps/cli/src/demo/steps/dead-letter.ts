import { randomBytes } from "node:crypto";
import { counted } from "@pulsekit/support";
import { ensure } from "../ensure.ts";
import type { DemoStep } from "../step.ts";

/** Over Pulsar's default limit of 5,242,880 bytes. */
const SCAN_BYTES = 8_085_120;
const RETRIES = 2;

export const deadLetterStep: DemoStep = {
  title: "An oversized message is retried, and then dead-lettered whole",
  async run({ client, signal, topic, say }) {
    const scans = topic("scans");
    const deadLetters = `${scans}-ocr-DLQ`;
    const operator = await client.subscribe({
      topic: deadLetters,
      subscription: client.subscriptionName("operator"),
      signal,
    });
    const worker = await client.subscribe({
      topic: scans,
      subscription: client.subscriptionName("ocr"),
      type: "shared",
      retry: true,
      deadLetter: { maxRedeliveries: RETRIES, initialSubscription: false },
      signal,
    });
    const producer = await client.createProducer({ topic: scans, chunking: true, signal });
    const scan = randomBytes(SCAN_BYTES);
    await producer.send({ key: "invoice.tiff", value: scan }, { signal });
    say(`Sent invoice.tiff, ${counted(scan.length, "byte")}, in chunks: Pulsar takes 5 MiB at a time.`);

    for (let attempt = 1; attempt <= RETRIES + 1; attempt++) {
      await worker.reconsumeLater(await worker.receive({ signal }), { delayMs: 100, signal });
      say(
        `Attempt ${attempt}: the handler gives up, ${attempt <= RETRIES ? "so it is retried later" : "for the last time"}.`,
      );
    }
    const letter = await operator.receive({ signal });
    ensure(letter.data.equals(scan), "the dead letter equals the original");
    say(`The dead-letter topic has ${letter.key}, byte for byte. \`pulsekit dlq\` lists and replays such messages.`);
    await Promise.all([producer.close(), worker.unsubscribe({ signal }), operator.unsubscribe({ signal })]);
  },
};
