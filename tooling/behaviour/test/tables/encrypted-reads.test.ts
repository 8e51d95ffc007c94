import { generateKeyPairSync } from "node:crypto";
import { readCompacted, readCompactedKeys } from "@pulsekit/compacted-reader";
import { openSql } from "@pulsekit/sql";
import { expect } from "vitest";
import { onOldestPulsar } from "#harness";
import { jsonLines, test } from "../cli/run-cli.ts";
import { send, watch } from "./rows.ts";

const newPair = () =>
  generateKeyPairSync("rsa", {
    modulusLength: 2048,
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
const [ours, other] = [newPair(), newPair()];
const decryption = { privateKey: () => ours.privateKey };
const UNREADABLE = /it is encrypted|no private key fits/;
const LATEST = { a: "2", b: "1", c: "2", f: "2", h: "1" };

/** Leaves `LATEST`. Each call's rows may share a batch, and tombstones come first, last and alone. */
async function fill(client, topic, batching) {
  const encryption = { keys: ["payroll"], publicKey: () => ours.publicKey };
  const producer = await client.createProducer({ topic, batching, encryption });
  await send(producer, "a=1", "b=1", "c=1", "c=2", "d=1");
  await send(producer, "a=2", "e=1", "e=", "f=", "f=2");
  await send(producer, "d=");
  await send(producer, "g=", "h=1");
}

async function read(client, options) {
  const found = { rows: {}, errors: [], warnings: [] };
  for await (const message of readCompacted(client, {
    ...options,
    onWarning: ({ code }) => found.warnings.push(code),
  })) {
    if (message.error) found.errors.push(message.error);
    else found.rows[message.key] = String(message.value);
  }
  return found;
}

async function query(client, options, statement) {
  await using sql = await openSql(client, options);
  const result = await sql.query(statement);
  return { rows: await result.toArray(), warnings: result.warnings };
}

function expectNoKeyIn(text) {
  for (const { privateKey } of [ours, other]) expect(text).not.toContain(privateKey.split("\n")[2]);
}

test.for([
  { name: "single messages", batching: false },
  { name: "batches by key", batching: { byKey: true } },
])(
  "a compacted read and SQL decrypt $name, before and after compaction",
  async ({ batching }, { client, admin, topic }) => {
    await fill(client, topic, batching);
    expect(
      await query(client, { decryption }, `select count(*) as n, count(__value__) as set from "${topic}"`),
    ).toEqual({
      rows: [{ n: 13n, set: 9n }],
      warnings: [],
    });
    const check = async () => {
      expect(await read(client, { topic, decryption })).toEqual({ rows: LATEST, errors: [], warnings: [] });
      const keys = [];
      for await (const batch of readCompactedKeys(client, { topic, decryption }))
        keys.push(...batch.map(({ key }) => key));
      expect(new Set(keys)).toEqual(new Set(Object.keys(LATEST)));
      const latest = `select __key__ as key, __value__::text as value from "${topic}" where __compacted_query__ order by 1`;
      const rows = Object.entries(LATEST).map(([key, value]) => ({ key, value }));
      expect(await query(client, { decryption }, latest)).toEqual({ rows, warnings: [] });
    };
    await check();
    await admin.topics.compact(topic);
    await check();
  },
);

test("compaction loses keys that share an encrypted batch, and the reads warn of it", async ({
  client,
  admin,
  topic,
}) => {
  await fill(client, topic, true);
  expect(await read(client, { topic, decryption })).toEqual({
    rows: LATEST,
    errors: [],
    warnings: ["ENCRYPTED_BATCHES"],
  });
  await admin.topics.compact(topic);
  // For Pulsar 3.0.0 a tombstone is sent alone. Compaction then drops that of e, and keeps the batch with its old value.
  const left = { a: "2", f: "2", h: "1", ...(onOldestPulsar && { e: "1" }) };
  expect(await read(client, { topic, decryption })).toEqual({
    rows: left,
    errors: [],
    warnings: ["ENCRYPTED_BATCHES"],
  });
  const { warnings } = await query(client, { decryption }, `select count(*) from "${topic}" where __compacted_query__`);
  expect(warnings).toMatchObject([{ code: "ENCRYPTED_BATCHES", message: expect.stringContaining("byKey") }]);
});

test.for([
  { batching: { byKey: true }, reported: [] },
  { batching: true, reported: ["ENCRYPTED_BATCHES"] },
])(
  "a table view decrypts, and warns once if keys share a batch: $batching",
  async ({ batching, reported }, { client, own, topic }) => {
    await fill(client, topic, batching);
    const view = await watch(client, own, { topic, decryption });
    expect([view.rows(), view.reported]).toEqual([LATEST, reported]);
  },
);

test.for([
  { name: "no key", keys: undefined },
  { name: "a wrong key", keys: { privateKey: () => other.privateKey } },
  { name: "half a key", keys: { privateKey: () => ours.privateKey.slice(0, 900) } },
  { name: "a consumer's onFailure", keys: { privateKey: () => undefined, onFailure: "consume" } },
])("with $name, a compacted read and SQL give no value and say why", async ({ keys }, { client, topic }) => {
  await fill(client, topic, { byKey: true });
  const { rows, errors } = await read(client, { topic, decryption: keys });
  expect(rows).toEqual({});
  expect(new Set(errors.map(({ code }) => code))).toEqual(new Set(["DECRYPTION_FAILED"]));
  expectNoKeyIn(errors.map(({ message, cause }) => `${message} ${cause?.stack}`).join());
  for (const where of ["", "where __compacted_query__"]) {
    const { warnings } = await query(client, { decryption: keys }, `select count(*) from "${topic}" ${where}`);
    expect(warnings).toMatchObject([{ code: "UNDECODABLE_MESSAGES", message: expect.stringMatching(UNREADABLE) }]);
    expectNoKeyIn(warnings[0].message);
  }
  await expect(query(client, { decryption: keys }, `select sum(cents) from "${topic}"`)).rejects.toThrow(UNREADABLE);
});

test("a key in place of the decryption option is refused, and not quoted", async ({ client, topic }) => {
  for (const given of [ours.privateKey, { privateKey: ours.privateKey }]) {
    for (const attempt of [
      () => read(client, { topic, decryption: given }),
      () => openSql(client, { decryption: given }),
    ]) {
      const error = await attempt().catch((thrown) => thrown);
      expect(error.code).toBe("INVALID_OPTION");
      expectNoKeyIn(error.message);
    }
  }
});

test("table, sql and consume take key files, and say when none fits", async ({ pulsekit, file, client, topic }) => {
  await fill(client, topic, { byKey: true });
  const [right, wrong] = [await file("right.pem", ours.privateKey), await file("wrong.pem", other.privateKey)];
  const key = (argument) => ["--decryption-key", argument];
  const table = ["table", topic, "--format", "ndjson"];
  const sql = ["sql", `select count(__value__) as n from "${topic}"`, "--format", "ndjson"];
  const consume = ["consume", topic, "--to-end"];
  const lines = async (...args) => {
    const { code, stdout, stderr } = await pulsekit(args);
    expect([code, stderr.includes("warning")], stderr).toEqual([0, false]);
    return jsonLines(stdout);
  };
  expect(await lines(...table, ...key(right))).toEqual(
    Object.entries(LATEST).map(([name, value]) => ({ key: name, value: Number(value) })),
  );
  expect(await lines(...sql, ...key(wrong), ...key(`payroll=${right}`))).toEqual([{ n: 9 }]);
  expect(await lines(...consume, ...key(right))).toHaveLength(13);
  const subscription = ["consume", topic, "--subscription", "s", "--from", "earliest", "--count", "1"];
  expect(await lines(...subscription, ...key(right))).toMatchObject([{ key: "a", value: 1 }]);

  expect(await pulsekit(table)).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("--decryption-key"),
  });
  for (const command of [sql, consume]) {
    const { stderr } = await pulsekit([...command, ...key(wrong)]);
    expect(stderr).toMatch(/warning: .*no private key fits/s);
    expectNoKeyIn(stderr);
  }
});

test("a bad --decryption-key is a mistake in usage, and a pasted key is not printed", async ({
  pulsekit,
  file,
  topic,
}) => {
  const right = await file("right.pem", ours.privateKey);
  const body = ours.privateKey.split("\n").slice(1, -2).join("");
  for (const [values, advice] of [
    [[await file("public.pem", ours.publicKey)], "RSA private key"],
    [[right, right], "NAME=FILE"],
    [[ours.privateKey], "not its contents"],
    [[body], "Could not read"],
  ]) {
    const { code, stderr } = await pulsekit(["table", topic, ...values.map((value) => `--decryption-key=${value}`)]);
    expect([code, stderr]).toEqual([2, expect.stringContaining(advice)]);
    expectNoKeyIn(stderr);
  }
});
