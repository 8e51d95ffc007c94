import type { Message, SchemaRegistry, StoredMessage } from "@pulsekit/contracts";
import { type MessageFilter, matchesFilter } from "@pulsekit/dump";
import { badInput } from "../call.ts";
import type { Filter, MessageView } from "../protocol.ts";
import { shownError } from "../warnings.ts";
import { type Value, ValueDecoder, viewOf } from "./values.ts";

/** The most characters of a value that a list shows. The key and the properties together have the same limit. */
const LISTED_LENGTH = 4096;
export const OPENED_LENGTH: number = 2 ** 20;
const JSON_ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;

/** Matches messages against a filter, and converts them to the form that the page shows. */
export class MessageViews {
  /** The part of the filter that needs no decoding. */
  readonly metadataFilter: MessageFilter;
  readonly #text: string;
  readonly #decoder: ValueDecoder;
  /** Called at most once, for the first message that cannot be searched. */
  #onUnsearched: ((warning: string) => void) | undefined;

  constructor(
    registry: SchemaRegistry,
    { key = "", property = "", text = "" }: Partial<Filter> = {},
    onUnsearched?: (warning: string) => void,
  ) {
    const equals = property.indexOf("=");
    if (property !== "" && equals < 1) throw badInput("Write the property filter as name=value.");
    this.metadataFilter = {
      keys: key === "" ? undefined : [key],
      properties: property === "" ? undefined : { [property.slice(0, equals)]: property.slice(equals + 1) },
    };
    this.#text = text.toLowerCase();
    this.#decoder = new ValueDecoder(registry);
    this.#onUnsearched = onUnsearched;
  }

  /** The filter's text is searched for in the key, the properties and the whole decoded value, ignoring case. */
  matches(message: Message): boolean | Promise<boolean> {
    // A batch that cannot be read hides the keys and properties of its members too.
    if (!matchesFilter(message, this.metadataFilter)) return this.#leaveOut(message.error);
    const has = (text: string | undefined): boolean => text?.toLowerCase().includes(this.#text) ?? false;
    if (this.#text === "" || has(message.key) || Object.entries(message.properties).flat().some(has)) return true;
    return this.#decoder.of(message).then(({ form, content, problem }) => {
      const text = content.toString();
      return has(text) || (form === "json" && text.includes("\\") && has(unescaped(text))) || this.#leaveOut(problem);
    });
  }

  async of(message: Message, most: number = LISTED_LENGTH): Promise<MessageView> {
    return describe(message, await this.#decoder.of(message), most);
  }

  /** Converts the messages one at a time, so that each schema is fetched once. */
  async ofAll(messages: readonly Message[]): Promise<MessageView[]> {
    const views: MessageView[] = [];
    for (const message of messages) views.push(await this.of(message));
    return views;
  }

  #leaveOut(problem: unknown): false {
    if (problem === undefined) return false;
    this.#onUnsearched?.(`Some messages could not be searched, and are left out. The first: ${shownError(problem)}`);
    this.#onUnsearched = undefined;
    return false;
  }
}

/** Many producers escape more than JSON requires. Python writes every character outside ASCII as an escape. */
function unescaped(json: string): string {
  return json.replace(JSON_ESCAPE, (escape) => JSON.parse(`"${escape}"`) as string);
}

function describe(message: StoredMessage, whole: Value, most: number): MessageView {
  const value = viewOf(whole, most);
  let room = most;
  const fitted = (text: string): string => {
    const part = text.slice(0, Math.max(0, room));
    room -= text.length;
    return part;
  };
  const key = message.key === undefined ? undefined : fitted(message.key);
  const orderingKey = message.orderingKey && fitted(message.orderingKey.toString("base64"));
  const properties = Object.entries(message.properties).flatMap(([name, text]) =>
    room < 0 ? [] : [[fitted(name), fitted(text)] as const],
  );
  return {
    topic: message.topic,
    id: message.id.toString(),
    key,
    keyIsBase64: message.keyIsBase64,
    orderingKey,
    properties,
    publishTime: message.publishTime,
    eventTime: message.eventTime,
    producerName: message.producerName.slice(0, most),
    encrypted: message.encryption !== undefined,
    value,
    isCut: value.isCut || room < 0,
  };
}
