import type { TopicName } from "@pulsekit/contracts";
import { isScalableName } from "@pulsekit/support";
import { clientError } from "../errors.ts";
import type { ConsumerOptions } from "./options.ts";

/**
 * A pattern over the topics of one namespace. As in Java, it must match the whole name, without the partition suffix.
 * It may begin with a scheme and a namespace, both literal; without a namespace it is over `public/default`.
 */
export class TopicPattern {
  readonly namespace: string;
  /** For each kind of topic to list, whether it is the persistent kind. */
  readonly domains: readonly boolean[];
  readonly #localName: RegExp;

  constructor(pattern: RegExp, kinds: ConsumerOptions["patternTopics"]) {
    const source = pattern.source.replaceAll("\\/", "/").replace(/^\^/, "");
    if (isScalableName(source))
      throw clientError(
        "UNSUPPORTED",
        `The pattern ${String(pattern)} is over scalable topics, which no pattern matches. Give a list of their names`,
      );
    const [schemePrefix = "", scheme] = /^(persistent|non-persistent):\/\//.exec(source) ?? [];
    const path = source.slice(schemePrefix.length);
    const [literal = "", tenant, name] = /^((?:[-=:.\w]|\\[-.])+)\/((?:[-=:.\w]|\\[-.])+)\//.exec(path) ?? [];
    if (!literal && (scheme || path.replaceAll(/\[.*?\]/g, "").includes("/"))) {
      throw clientError(
        "INVALID_OPTION",
        `The pattern ${String(pattern)} must name one tenant and namespace literally, as in /public\\/default\\/orders-.*/`,
      );
    }
    const kind = kinds ?? scheme ?? "persistent";
    this.namespace = literal ? `${tenant}/${name}`.replaceAll("\\", "") : "public/default";
    this.domains = kind === "all" ? [true, false] : [kind === "persistent"];
    // "g" and "y" would make each test start where the last one ended.
    this.#localName = new RegExp(`^(?:${path.slice(literal.length)})$`, pattern.flags.replaceAll(/[gy]/g, ""));
  }

  matches({ parent, namespace }: Pick<TopicName, "parent" | "namespace">): boolean {
    return this.#localName.test(parent.slice(parent.indexOf("://") + "://".length + namespace.length + 1));
  }
}
