import type { ChannelView } from "@pulsekit/monitor";
import { alignedTable } from "../terminal/aligned-table.ts";

export function monitorScreen({ services, topics }: ChannelView): string {
  if (services.length === 0) return "No service has answered.\n";
  const instances = services.flatMap(({ name, instances: members }) =>
    members.map(({ version, instanceId = "", hostname = "", pid }) => [name, version, instanceId, hostname, pid ?? ""]),
  );
  const milliseconds = (value: number | undefined): number | "" =>
    value === undefined ? "" : Number(value.toPrecision(2));
  const traffic = topics.map(({ topic, consumers, producers, requests, errors, rejected, p50Ms, p99Ms }) => [
    ...[topic, consumers.length, producers.length, requests, errors, rejected],
    ...[p50Ms, p99Ms].map(milliseconds),
  ]);
  return [
    alignedTable(["SERVICE", "VERSION", "INSTANCE", "HOST", "PID"], instances),
    alignedTable(["TOPIC", "CONSUMERS", "PRODUCERS", "REQUESTS", "ERRORS", "REJECTED", "P50 MS", "P99 MS"], traffic),
  ].join("\n");
}
