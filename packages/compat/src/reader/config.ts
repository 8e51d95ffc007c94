import type { ReaderOptions } from "@pulsekit/client";
import { ConfigReader } from "../config-reader.ts";
import { readDecryption } from "../encryption.ts";
import { invalidOption } from "../errors.ts";
import { unwrapId } from "../message-id.ts";
import type { ReaderConfig } from "../types/api.ts";

export interface ReaderSettings {
  readonly options: ReaderOptions;
  readonly listener: ReaderConfig["listener"];
}

export function readReaderConfig(given: ReaderConfig): ReaderSettings {
  return ConfigReader.read("ReaderConfig", given, (config) => {
    const [topic, start] = [config.text("topic"), config.typed("startMessageId", "object")];
    const from = start && unwrapId(start, "INVALID_OPTION");
    if (!topic) throw invalidOption("Topic is required and must be specified as a string when creating reader");
    if (!from) {
      throw invalidOption(
        "StartMessageId is required and must be specified as a MessageId object when creating reader",
      );
    }
    return {
      options: {
        topic,
        from,
        receiverQueueSize: config.int32("receiverQueueSize", 0),
        name: config.name("readerName"),
        subscriptionPrefix: config.name("subscriptionRolePrefix"),
        readCompacted: config.flag("readCompacted"),
        decryption: readDecryption(config, undefined),
      },
      listener: config.typed("listener", "function"),
    };
  });
}
