import {
  type Direction,
  type FaultProxy,
  type Frame,
  type Interceptor,
  type ProxiedConnection,
  startProxy,
} from "@pulsekit/testbed";
import { within } from "../waiting.ts";
import { addressee, brokerBehindProxy, isRedirect, openedReader } from "./wire.ts";

/** Long, because no frame arrives while both brokers are restarting. */
const AMBUSH_LIMIT_MS = 240_000;
const NAMING_BROKERS: readonly Frame["type"][] = ["LOOKUP_RESPONSE", "SCALABLE_TOPIC_UPDATE"];

/**
 * A fault proxy in front of each broker, or one in front of Pulsar's proxy. Lookups and layouts are rewritten to name
 * the fault proxies, so no connection gets round them.
 */
export class Network {
  readonly proxies: readonly FaultProxy[];
  /** The service URL for clients. */
  readonly url: string;
  redirects = 0;
  readonly #brokers = new WeakMap<ProxiedConnection, number>();
  readonly #readers = new WeakMap<ProxiedConnection, Map<string | undefined, string>>();

  static async start(brokerUrls: readonly string[], pulsarProxyUrl?: string): Promise<Network> {
    const proxies: FaultProxy[] = [];
    for (const url of pulsarProxyUrl ? [pulsarProxyUrl] : brokerUrls) proxies.push(await startProxy(url));
    return new Network(brokerUrls, proxies, pulsarProxyUrl === undefined);
  }

  private constructor(brokerUrls: readonly string[], proxies: FaultProxy[], isDirect: boolean) {
    this.proxies = proxies;
    this.url = `pulsar://${proxies.map(({ url }) => new URL(url).host).join(",")}`;
    this.intercept("to-broker", (frame, proxy) => {
      const { connection } = frame;
      if (frame.type === "CONNECT") {
        const broker = isDirect ? proxy : brokerUrls.indexOf(`pulsar://${brokerBehindProxy(frame)}`);
        this.#brokers.set(connection, broker);
        this.#readers.set(connection, new Map());
      }
      const reader = openedReader(frame);
      if (reader) this.#readers.get(connection)?.set(reader.consumer, reader.partition);
    });
    this.intercept("to-client", (frame) => {
      if (!isDirect || !NAMING_BROKERS.includes(frame.type)) return undefined;
      if (isRedirect(frame)) this.redirects++;
      const bytes = Buffer.from(frame.bytes);
      for (const [index, { url }] of proxies.entries()) {
        const real = brokerUrls[index] ?? "";
        if (url.length !== real.length) throw new Error(`${url} cannot take the place of ${real} in a frame.`);
        for (let at = bytes.indexOf(real); at >= 0; at = bytes.indexOf(real, at + 1)) bytes.write(url, at);
      }
      return bytes;
    });
  }

  /** The index of the broker at the far end of the frame's connection. */
  brokerOf({ connection }: Frame): number {
    return this.#brokers.get(connection) ?? -1;
  }

  /** Whether a MESSAGE or a FLOW belongs to a reader of one of the topic's partitions. */
  isForReader(frame: Frame, topic: string): boolean {
    return this.#readers.get(frame.connection)?.get(addressee(frame))?.includes(`/${topic}-partition-`) ?? false;
  }

  /** Shows the frames of every proxy to `interceptor`, until the returned function is called. */
  intercept(direction: Direction, interceptor: (frame: Frame, proxy: number) => ReturnType<Interceptor>): () => void {
    const stops = this.proxies.map((proxy, index) => proxy.intercept(direction, (frame) => interceptor(frame, index)));
    return () => {
      for (const stop of stops) stop();
    };
  }

  /**
   * Holds back the matching frames to the broker, and lets others pass. The returned function sends the held frames.
   */
  holdBack(matches: (frame: Frame) => boolean): () => void {
    const held: Frame[] = [];
    const stop = this.intercept("to-broker", (frame) => {
      if (!matches(frame)) return undefined;
      held.push(frame);
      return "drop";
    });
    return () => {
      stop();
      for (const { connection, bytes } of held) connection.inject("to-broker", bytes);
    };
  }

  /** Holds the next matching frame, and those behind it, while `act` runs. Rejects if none comes. */
  async ambush(
    direction: Direction,
    matches: (frame: Frame) => boolean,
    act: (frame: Frame, proxy: number) => unknown,
  ): Promise<void> {
    let stop = (): void => {};
    let release = (): void => {};
    const caught = new Promise<[Frame, number]>((resolve) => {
      stop = this.intercept(direction, (frame, proxy) => {
        if (!matches(frame)) return undefined;
        stop();
        resolve([frame, proxy]);
        return new Promise<void>((pass) => (release = pass));
      });
    });
    try {
      const target = await within(caught, AMBUSH_LIMIT_MS);
      if (!target) throw new Error(`No frame to aim at came in ${AMBUSH_LIMIT_MS} ms.`);
      await act(...target);
    } finally {
      stop();
      release();
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.proxies.map((proxy) => proxy.close()));
  }
}
