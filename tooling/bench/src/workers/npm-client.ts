import { createRequire } from "node:module";

export interface NpmMessage {
  getData(): Buffer;
  getPartitionKey(): string;
  getProperties(): Record<string, string>;
}

interface Closable {
  close(): Promise<null>;
}

interface NpmClient extends Closable {
  createProducer(options: object): Promise<Closable & { send(message: object): Promise<unknown> }>;
  subscribe(
    options: object,
  ): Promise<Closable & { batchReceive(): Promise<NpmMessage[]>; acknowledge(message: NpmMessage): Promise<null> }>;
  createReader(options: object): Promise<Closable & { readNext(): Promise<NpmMessage> }>;
}

interface NpmPulsar {
  Client: new (options: object) => NpmClient;
  MessageId: { earliest(): object };
  LogLevel: { ERROR: number };
}

/** The official Node client, which the testbed installs outside the workspace and NODE_PATH points at. */
export const pulsar = createRequire(import.meta.url)("pulsar-client") as NpmPulsar;

export function connectNpm(serviceUrl: string): NpmClient {
  return new pulsar.Client({ serviceUrl, logLevel: pulsar.LogLevel.ERROR });
}
