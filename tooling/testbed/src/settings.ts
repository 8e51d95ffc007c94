import { writeFile } from "node:fs/promises";
import { LOOPBACK } from "./ports.ts";

/** Lines of a Pulsar, BookKeeper, ZooKeeper or RabbitMQ configuration file. */
export type Settings = Readonly<Record<string, string | number | boolean>>;

export const BROKER_SETTINGS: Settings = {
  // The broker and its DNS client each have their own setting for the address to bind.
  bindAddress: LOOPBACK,
  advertisedAddress: LOOPBACK,
  brokerClient_dnsLookupBindAddress: LOOPBACK,
  managedLedgerDefaultEnsembleSize: 1,
  managedLedgerDefaultWriteQuorum: 1,
  managedLedgerDefaultAckQuorum: 1,
  brokerDeleteInactiveTopicsEnabled: false,
  defaultRetentionTimeInMinutes: -1,
  defaultRetentionSizeInMB: -1,
  transactionCoordinatorEnabled: true,
  // These threads share one reader of snapshots. When two wait for the same one, topics stop loading for 30 s.
  numTransactionReplayThreadPoolSize: 1,
};

export const BOOKIE_SETTINGS: Settings = {
  listeningInterface: process.platform === "darwin" ? "lo0" : "lo",
  advertisedAddress: LOOPBACK,
  allowLoopback: true,
  // With BookKeeper's own limit, one full-size chunk wedges the broker for minutes.
  nettyMaxFrameSizeBytes: 5_253_120,
  ledgerStorageClass: "org.apache.bookkeeper.bookie.storage.ldb.DbLedgerStorage",
  dbStorage_writeCacheMaxSizeMb: 64,
  dbStorage_readAheadCacheMaxSizeMb: 32,
  journalSyncData: false,
  diskUsageThreshold: 0.99,
  diskUsageWarnThreshold: 0.99,
};

export function writeSettings(file: string, settings: Settings): Promise<void> {
  return writeFile(
    file,
    Object.entries(settings).map(([key, value]) => `${key}=${value}\n`),
  );
}
