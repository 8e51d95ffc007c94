import * as ProtobufNativeSchema from "./protobuf-native-schema.ts";

export {
  type AthenzConfig,
  type AthenzX509Config,
  type Authentication,
  AuthenticationAthenz,
  AuthenticationBasic,
  AuthenticationOauth2,
  AuthenticationTls,
  AuthenticationToken,
  type Oauth2Config,
} from "./client/authentication.ts";
export { Client } from "./client/client.ts";
export type { AutoClusterFailoverConfig, ClientConfig, ClientConfigBase, ServiceInfo } from "./client/config.ts";
export type { CompressionType } from "./compression.ts";
export type {
  ConsumerBatchReceivePolicy,
  ConsumerConfig,
  DeadLetterPolicy,
  InitialPosition,
  RegexSubscriptionMode,
  SubscriptionType,
} from "./consumer/config.ts";
export type { Consumer } from "./consumer/consumer.ts";
export type {
  ConsumerKeyShareMode,
  ConsumerKeyShareStickyRange,
  ConsumerKeyShareStickyRanges,
  KeySharedPolicy,
} from "./consumer/key-shared.ts";
export {
  type ConsumerCryptoFailureAction,
  CryptoKeyReader,
  type EncryptionContext,
  type EncryptionKey,
  type EncryptionKeyInfo,
  type ProducerCryptoFailureAction,
} from "./encryption.ts";
export { type LogHandler, LogLevel } from "./log.ts";
export { Message } from "./message.ts";
export { MessageId } from "./message-id.ts";
export type { ProducerAccessMode, ProducerBatchType, ProducerConfig } from "./producer/config.ts";
export type { ProducerMessage } from "./producer/outgoing.ts";
export type { Producer } from "./producer/producer.ts";
export type { HashingScheme, MessageRouter, MessageRoutingMode, TopicMetadata } from "./producer/routing.ts";
export type { ReaderConfig } from "./reader/config.ts";
export type { Reader } from "./reader/reader.ts";
export type { SchemaInfo, SchemaType } from "./schema.ts";
export { ProtobufNativeSchema };
