import { PULSAR_VERSION } from "../state.ts";
import { ownerOf } from "../topics/discovery.ts";
import { type AdminRequest, type Routes, topicOf } from "./route.ts";

function lookup(request: AdminRequest): object {
  const { state, query } = request;
  const { url, tlsUrl } = ownerOf(state, topicOf(request), query.get("listenerName") ?? undefined);
  const { adminUrl, tlsAdminUrl } = state.addresses;
  // The C++ client crashes on an answer that has neither TLS field, so the legacy one is always there, as in Pulsar.
  return {
    brokerUrl: url,
    brokerUrlSsl: "",
    brokerUrlTls: tlsUrl,
    nativeUrl: url,
    httpUrl: adminUrl,
    httpUrlTls: tlsAdminUrl,
  };
}

export const brokerRoutes: Routes = {
  "/admin/v2/brokers/health": { GET: () => "ok" },
  "/admin/v2/brokers/ready": { GET: () => "ok" },
  "/admin/v2/brokers/version": { GET: () => PULSAR_VERSION },
  "/admin/v2/clusters": { GET: () => ["standalone"] },
  "/lookup/v2/topic/:domain/:tenant/:namespace/:topic": { GET: lookup },
};
