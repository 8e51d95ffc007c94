export { type BrokerKind, brokerKind, onOldestPulsar, type TestBroker } from "./brokers.ts";
export { eventually } from "./eventually.ts";
export { onBothBrokers, test, testOn } from "./fixtures.ts";
