export type { Requester, RequestOf, Responder, ResponseOf, ServiceContext, TypedRequester } from "@pulsekit/bus";
export type { BrokerConfig } from "./config/broker-config.ts";
export { ConfigError, type ConfigLocation } from "./config/config-error.ts";
export {
  type LoadConfigOptions,
  loadConfig,
  type MicroservletConfig,
  type RunnerConfig,
} from "./config/runner-config.ts";
export { type Host, type HostOptions, startHost } from "./host/host.ts";
export {
  type Config,
  type HostContext,
  type MicroserviceOptions,
  type Microservlet,
  type MicroservletClass,
  type MicroservletContext,
  type MicroservletManager,
  NONE,
  type ShutdownOptions,
  type TypedContext,
  type TypedMicroservlet,
} from "./microservlet.ts";
export { createJsonLogger, type JsonLoggerOptions } from "./runner/json-logger.ts";
export { type Runner, type RunnerOptions, startRunner } from "./runner/runner.ts";
export { type MicroservletTest, type MicroservletTestOptions, testMicroservlet } from "./test-microservlet.ts";
