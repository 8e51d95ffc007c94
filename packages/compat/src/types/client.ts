import type { Authentication } from "./authentication.js";
import type { Consumer, ConsumerConfig } from "./consumer.js";
import type { LogHandler, LogLevel } from "./log.js";
import type { Producer, ProducerConfig } from "./producer.js";
import type { Reader, ReaderConfig } from "./reader.js";

/** A Pulsar client. It connects on first use. A failure reads "Failed to ...: Word"; its `cause` says more. */
export declare class Client {
  /** Sends the log of every client in the process to `logHandler`; `null` stops that. Default: nothing is logged. */
  static setLogHandler(logHandler: LogHandler | null): void;
  static setLogHandler(logHandler: LogHandler): void;
  /** Has nothing to do. pulsar-client copies Node's authorities to a file here, and this package uses them directly. */
  static genCertFile(): void;
  constructor(config: ClientConfig);
  /** Opens a producer on a topic. */
  createProducer(config: ProducerConfig): Promise<Producer>;
  /** Opens a consumer on a topic, a list of topics or a pattern. */
  subscribe(config: ConsumerConfig): Promise<Consumer>;
  /** Opens a reader that begins after `startMessageId`. */
  createReader(config: ReaderConfig): Promise<Reader>;
  /** The full names of a topic's partitions, or its own if it has none. */
  getPartitionsForTopic(topic: string): Promise<string[]>;
  /** Closes everything that the client opened. Until then, the process stays alive. */
  close(): Promise<null>;
}

/** How a client connects: to one cluster, or to whichever of several answers. */
export type ClientConfig = ClientConfigBase &
  (
    | { serviceUrl: string; serviceUrlProvider?: never }
    | { serviceUrl?: never; serviceUrlProvider: AutoClusterFailoverConfig }
  );

/** The options of a client besides its address. */
export interface ClientConfigBase {
  authentication?: Authentication;
  /** Default 30. */
  operationTimeoutSeconds?: number;
  /** Default 10,000. */
  connectionTimeoutMs?: number;
  /** Has no effect: it is a hint for a thread pool, and all I/O is on the event loop. */
  ioThreads?: number;
  /** How many listeners may run at once. Consumers and readers share these in turn. Default 1. */
  messageListenerThreads?: number;
  /** How many producers, consumers and readers may be opening at once. Default 50,000. */
  concurrentLookupRequest?: number;
  /** Default: Node's authorities. */
  tlsTrustCertsFilePath?: string;
  tlsCertificateFilePath?: string;
  tlsPrivateKeyFilePath?: string;
  /** Default false, as in pulsar-client. Set it in production. */
  tlsValidateHostname?: boolean;
  /** Default false. */
  tlsAllowInsecureConnection?: boolean;
  /** How often the client's figures are logged; 0 is never. Default 600. */
  statsIntervalInSeconds?: number;
  /** Which of the brokers' advertised listeners to use. Default: their own choice. */
  listenerName?: string;
  /** The same as `Client.setLogHandler`, and as wide: it takes the log of every client. */
  log?: LogHandler;
  /** Default `LogLevel.INFO`. */
  logLevel?: LogLevel;
}

/** One cluster. What it leaves out comes from the client's options. */
export type ServiceInfo =
  string | { serviceUrl: string; authentication?: Authentication; tlsTrustCertsFilePath?: string };

/** Clusters in order of preference. */
export interface AutoClusterFailoverConfig {
  primary: ServiceInfo;
  secondary: ServiceInfo[];
  /** Default 5,000. */
  checkIntervalMs?: number;
  /** How many checks in a row must fail before the switch. Default 1. */
  failoverThreshold?: number;
  /** How many checks of the primary must pass before the return. Default 1. */
  switchBackThreshold?: number;
}
