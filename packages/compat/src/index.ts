import {
  AthenzX509Config,
  AuthenticationAthenz,
  AuthenticationBasic,
  AuthenticationOauth2,
  AuthenticationTls,
  AuthenticationToken,
} from "./client/authentication.ts";
import { Client } from "./client/client.ts";
import { Consumer } from "./consumer/consumer.ts";
import { CryptoKeyReader } from "./encryption.ts";
import { LogLevel } from "./log.ts";
import { Message } from "./message.ts";
import { MessageId } from "./message-id.ts";
import { Producer } from "./producer/producer.ts";
import { ProtobufNativeSchema } from "./protobuf-native-schema.ts";
import { Reader } from "./reader/reader.ts";
import type * as Api from "./types/api.ts";

/** pulsar-client's types declare these as classes, though it does not export them. */
const UNLISTED = { AthenzX509Config, Consumer, Producer, Reader };

type Exports = Omit<typeof Api, "AthenzX509Config" | "Consumer" | "Producer" | "Reader" | "LogLevel"> & {
  LogLevel: typeof LogLevel;
};

// A plain object, as in pulsar-client, so that a test can replace a member.
const Pulsar: Exports = {
  AuthenticationAthenz,
  AuthenticationBasic,
  AuthenticationOauth2,
  AuthenticationTls,
  AuthenticationToken,
  Client,
  CryptoKeyReader,
  LogLevel,
  Message,
  MessageId,
  ProtobufNativeSchema,
};
for (const [name, value] of Object.entries({ ...UNLISTED, default: Pulsar }))
  Object.defineProperty(Pulsar, name, { value, writable: true, configurable: true });

export {
  AthenzX509Config,
  AuthenticationAthenz,
  AuthenticationBasic,
  AuthenticationOauth2,
  AuthenticationTls,
  AuthenticationToken,
  Client,
  Consumer,
  CryptoKeyReader,
  LogLevel,
  Message,
  MessageId,
  Producer,
  ProtobufNativeSchema,
  Pulsar as default,
  // What Node's `require` gives.
  Pulsar as "module.exports",
  Reader,
};
