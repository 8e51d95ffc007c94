import type { Authentication } from "./authentication.js";
import type { Consumer, ConsumerConfig } from "./consumer.js";
import type { LogHandler, LogLevel } from "./log.js";
import type { Producer, ProducerConfig } from "./producer.js";
import type { Reader, ReaderConfig } from "./reader.js";

/**
 * A Pulsar client. It connects on first use. Error messages end with pulsar-client's result name, as in "Failed to
 * create producer: TimeOut", and the error's `cause` has the details.
 */
export declare class Client {
  /** Sends the log of every client in the process to `logHandler`; `null` stops that. Default: nothing is logged. */
  static setLogHandler(logHandler: LogHandler | null): void;
  static setLogHandler(logHandler: LogHandler): void;
  /**
   * Does nothing. In pulsar-client it copies Node's certificate authorities to a file, but this package uses them
   * directly.
   */
  static genCertFile(): void;
  constructor(config: ClientConfig);
  /** Opens a producer on a topic. */
  createProducer(config: ProducerConfig): Promise<Producer>;
  /** Opens a consumer on a topic, a list of topics or a pattern. */
  subscribe(config: ConsumerConfig): Promise<Consumer>;
  /** Opens a reader that begins after `startMessageId`. */
  createReader(config: ReaderConfig): Promise<Reader>;
  /** The full names of a topic's partitions, or the topic's own name if it is not partitioned. */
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
  /** How many listeners may run at once. Consumers and readers are assigned to the threads in turn. Default 1. */
  messageListenerThreads?: number;
  /** How many producers, consumers and readers may be opening at once. Default 50,000. */
  concurrentLookupRequest?: number;
  /** A PEM file of the certificate authorities to trust. Default: Node's own. */
  tlsTrustCertsFilePath?: string;
  tlsCertificateFilePath?: string;
  tlsPrivateKeyFilePath?: string;
  /** Default false, as in pulsar-client. Set it in production. */
  tlsValidateHostname?: boolean;
  /** Default false. */
  tlsAllowInsecureConnection?: boolean;
  /** How often the client's statistics are logged; 0 turns this off. Default 600. */
  statsIntervalInSeconds?: number;
  /** Which of the brokers' advertised listeners to use. Default: the brokers choose. */
  listenerName?: string;
  /** The same as calling `Client.setLogHandler`: the handler receives the log of every client in the process. */
  log?: LogHandler;
  /** Default `LogLevel.INFO`. */
  logLevel?: LogLevel;
}

/** One cluster. Settings that are left out come from the client's options. */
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
  /** How many checks of the primary must pass before the client switches back to it. Default 1. */
  switchBackThreshold?: number;
}
