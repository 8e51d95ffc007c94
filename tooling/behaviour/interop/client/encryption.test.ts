import { generateKeyPairSync } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runJava } from "@pulsekit/testbed";
import { expect } from "vitest";
import { onBothBrokers } from "#harness";
import { bytes, readAll, sendAll, text } from "../../test/client/support.ts";

const PROGRAM = fileURLToPath(new URL("fixtures/Encrypted.java", import.meta.url));
const pemPair = () =>
  generateKeyPairSync("rsa", {
    modulusLength: 2048,
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs1", format: "pem" },
  });

onBothBrokers((test) => {
  test("encrypted messages cross both ways with Java: plain, batched, compressed and chunked", async ({
    broker,
    client,
    topic,
    own,
  }) => {
    const pairs = { billing: pemPair(), audit: pemPair() };
    const folder = await mkdtemp(join(tmpdir(), "pulsekit-keys-"));
    own({ close: () => rm(folder, { recursive: true }) });
    const [privateFile, publicFile] = [join(folder, "audit.key"), join(folder, "billing.pub")];
    await Promise.all([writeFile(privateFile, pairs.audit.privateKey), writeFile(publicFile, pairs.billing.publicKey)]);

    const encryption = { keys: ["billing", "audit"], publicKey: (name) => pairs[name].publicKey };
    const producer = await client.createProducer({
      topic,
      encryption,
      compression: "zlib",
      chunking: { maxChunkBytes: 3000 },
    });
    const values = ["one ".repeat(50), "two ".repeat(50), bytes(10_000).toString("hex"), "alone"];
    await sendAll(producer, values);
    await runJava(PROGRAM, [broker.url, topic, privateFile, publicFile, String(values.length)]);

    const decryption = { privateKey: (name) => pairs[name].privateKey };
    const [plain, batched, chunked] = await Promise.all(
      ["plain", "batched", "chunked"].map((way) => readAll(client, `${topic}-${way}`, { decryption })),
    );
    for (const messages of [plain, batched, chunked]) expect(messages.map(text)).toEqual(values);
    expect([batched[0].id.batchSize, chunked[2].id.chunkMessageIds.length > 1, plain[0].encryption.decrypted]).toEqual([
      4,
      true,
      true,
    ]);
  });
});
