import { PULSAR_VERSION } from "../state.ts";
import { ownerOf } from "../topics/discovery.ts";
import { CLUSTER } from "../topics/policies.ts";
import { type AdminRequest, HttpError, type Routes, topicOf } from "./route.ts";

function lookup(request: AdminRequest, domain?: string): object {
  const { state, query } = request;
  const { url, tlsUrl } = ownerOf(state, topicOf(request, domain), query.get("listenerName") ?? undefined);
  const { adminUrl, tlsAdminUrl } = state.addresses;
  // The C++ client crashes if the response has neither TLS field. So, as in Pulsar, the legacy `brokerUrlSsl` is always
  // sent.
  return {
    brokerUrl: url,
    brokerUrlSsl: "",
    brokerUrlTls: tlsUrl,
    nativeUrl: url,
    httpUrl: adminUrl,
    httpUrlTls: tlsAdminUrl,
  };
}

/** Pulsar names a broker by the host and port of its admin API. */
export function brokerId({ state }: AdminRequest): string {
  return state.addresses.adminUrl.replace("http://", "");
}

function cluster({ state, param }: AdminRequest): object {
  if (param("cluster") !== CLUSTER) throw new HttpError(404, "Cluster does not exist");
  const { url, tlsUrl, adminUrl, tlsAdminUrl } = state.addresses;
  return { serviceUrl: adminUrl, serviceUrlTls: tlsAdminUrl, brokerServiceUrl: url, brokerServiceUrlTls: tlsUrl };
}

/** The broker's defaults for policies, under the names of Pulsar's settings. As in Pulsar, each value is a string. */
function configuration({ state: { catalog, settings } }: AdminRequest): object {
  const { defaults } = catalog;
  const values = {
    clusterName: CLUSTER,
    maxMessageSize: settings.maxMessageSize,
    acknowledgmentAtBatchIndexLevelEnabled: settings.batchIndexAcks,
    maxUnackedMessagesPerConsumer: defaults.maxUnackedPerConsumer,
    maxUnackedMessagesPerSubscription: defaults.maxUnackedPerSubscription,
    defaultRetentionTimeInMinutes: defaults.retention.retentionTimeInMinutes,
    defaultRetentionSizeInMB: defaults.retention.retentionSizeInMB,
    ttlDurationDefaultInSeconds: defaults.messageTtlSeconds,
    backlogQuotaDefaultLimitBytes: defaults.sizeQuota.limitSize,
    backlogQuotaDefaultLimitSecond: defaults.ageQuota.limitTime,
    backlogQuotaDefaultRetentionPolicy: defaults.sizeQuota.policy,
    brokerServiceCompactionThresholdInBytes: defaults.compactionThreshold,
    brokerDeduplicationEnabled: defaults.deduplication,
    brokerDeleteInactiveTopicsEnabled: defaults.inactiveTopics.deleteWhileInactive,
    brokerDeleteInactiveTopicsMode: defaults.inactiveTopics.inactiveTopicDeleteMode,
    // Pulsar also uses this setting as the time for which a topic may be idle.
    brokerDeleteInactiveTopicsFrequencySeconds: defaults.inactiveTopics.maxInactiveDurationSeconds,
    allowAutoTopicCreation: defaults.topicCreation.allowAutoTopicCreation,
    allowAutoTopicCreationType: defaults.topicCreation.topicType,
    allowAutoSubscriptionCreation: defaults.subscriptionCreation.allowAutoSubscriptionCreation,
    schemaCompatibilityStrategy: defaults.schemaStrategy,
    isAllowAutoUpdateSchemaEnabled: defaults.schemaAutoUpdate,
    isSchemaValidationEnforced: defaults.schemaValidation,
    // Nothing is ever throttled.
    maxPublishRatePerTopicInMessages: 0,
    maxPublishRatePerTopicInBytes: 0,
    dispatchThrottlingRatePerTopicInMsg: 0,
    dispatchThrottlingRatePerTopicInByte: 0,
    dispatchThrottlingRatePerSubscriptionInMsg: 0,
    dispatchThrottlingRatePerSubscriptionInByte: 0,
    subscribeThrottlingRatePerConsumer: 0,
    subscribeRatePeriodPerConsumerInSecond: 30,
  };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
}

/** A namespace is one bundle here. */
function bundle(request: AdminRequest): string {
  request.state.catalog.namespace(topicOf(request).namespace);
  return "0x00000000_0xffffffff";
}

export const brokerRoutes: Routes = {
  "/admin/v2/brokers/health": { GET: () => "ok" },
  "/admin/v2/brokers/ready": { GET: () => "ok" },
  "/admin/v2/brokers/version": { GET: () => PULSAR_VERSION },
  "/admin/v2/brokers/configuration/runtime": { GET: configuration },
  "/admin/v2/brokers/leaderBroker": {
    GET: (request) => ({ serviceUrl: request.state.addresses.adminUrl, brokerId: brokerId(request) }),
  },
  "/admin/v2/brokers/:cluster": { GET: (request) => [brokerId(request)] },
  "/admin/v2/brokers": { GET: (request) => [brokerId(request)] },
  "/admin/v2/clusters": { GET: () => [CLUSTER] },
  "/admin/v2/clusters/:cluster": { GET: cluster },
  "/lookup/v2/topic/:domain/:tenant/:namespace/:topic/bundle": { GET: bundle },
  "/lookup/v2/topic/:domain/:tenant/:namespace/:topic": { GET: lookup },
  "/lookup/v2/topic/topic/:tenant/:namespace/:topic": { GET: (request) => lookup(request, "topic") },
  "/lookup/v2/topic/segment/:tenant/:namespace/:topic": { GET: (request) => lookup(request, "segment") },
};
