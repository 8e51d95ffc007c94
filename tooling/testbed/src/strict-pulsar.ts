import { adminText, type PulsarOptions } from "./pulsar.ts";
import { type SecurePulsar, startSecurePulsar } from "./secure-pulsar.ts";
import type { Settings } from "./settings.ts";

/** The broker settings of a production cluster that is locked down. */
const STRICT_SETTINGS: Settings = {
  // Pulsar's own defaults, which the testbed otherwise turns off.
  defaultRetentionTimeInMinutes: 0,
  defaultRetentionSizeInMB: 0,
  brokerDeleteInactiveTopicsEnabled: true,
  brokerDeleteInactiveTopicsMaxInactiveDurationSeconds: 60,
  // By default Pulsar runs these checks every minute or two, which is too long for a test to wait.
  brokerDeleteInactiveTopicsFrequencySeconds: 2,
  retentionCheckIntervalInSeconds: 2,
  managedLedgerMaxEntriesPerLedger: 50,
  managedLedgerMinLedgerRolloverTimeMinutes: 0,
  ttlDurationDefaultInSeconds: 3600,
  backlogQuotaDefaultLimitBytes: 10 * 1024 * 1024,
  backlogQuotaDefaultRetentionPolicy: "producer_exception",
  maxPublishRatePerTopicInMessages: 500,
  dispatchThrottlingRatePerTopicInMsg: 500,
  allowAutoTopicCreation: false,
  allowAutoSubscriptionCreation: false,
};

/**
 * Starts a secure Pulsar with automatic creation off, no retention, and quotas and rate limits. In public/default, a
 * subscription's name must begin with the role, and the role `app` has no permissions until `admin` grants them.
 */
export async function startStrictPulsar(options: PulsarOptions = {}): Promise<SecurePulsar> {
  const pulsar = await startSecurePulsar({ ...options, settings: { ...STRICT_SETTINGS, ...options.settings } });
  const headers = { authorization: `Bearer ${pulsar.token("admin")}`, "content-type": "application/json" };
  const change = (path: string, init: RequestInit): Promise<string> =>
    adminText(pulsar.adminUrl, `namespaces/public/default/${path}`, { headers, ...init });
  try {
    await change("permissions/app", { method: "DELETE" });
    await change("subscriptionAuthMode", { method: "POST", body: '"Prefix"' });
  } catch (error) {
    await pulsar.close();
    throw error;
  }
  return pulsar;
}
