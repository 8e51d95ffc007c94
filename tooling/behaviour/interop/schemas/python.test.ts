import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { autoSchema } from "@pulsekit/schema";
import { installPythonPeer } from "@pulsekit/testbed";
import { expect } from "vitest";
import { test } from "#harness";

test("bytes in Python's JSON are right only if it sends base64, as the manual warns", async ({
  broker,
  client,
  topic,
}) => {
  const { python } = await installPythonPeer();
  await promisify(execFile)(python, [fileURLToPath(new URL("json_bytes.py", import.meta.url)), broker.url, topic]);
  const reader = await client.createReader({ topic, schema: autoSchema(), from: "earliest" });
  expect((await reader.receive()).value).toEqual({ plain: Buffer.of(0xa6, 0x29, 0xe0), encoded: Buffer.from("ping") });
});
