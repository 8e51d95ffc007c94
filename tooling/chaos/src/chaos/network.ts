import { type Direction, type FaultProxy, type Frame, type Interceptor, startProxy } from "@pulsekit/testbed";
import { within } from "../waiting.ts";
import { isRedirect } from "./wire.ts";

const AMBUSH_LIMIT_MS = 30_000;

/** A fault proxy in front of each broker. Lookups are rewritten to name the proxies, so no connection gets round them. */
export class Network {
  readonly proxies: readonly FaultProxy[];
  /** The service URL for clients. */
  readonly url: string;
  redirects = 0;

  static async start(brokerUrls: readonly string[]): Promise<Network> {
    const proxies: FaultProxy[] = [];
    for (const url of brokerUrls) proxies.push(await startProxy(url));
    return new Network(brokerUrls, proxies);
  }

  private constructor(brokerUrls: readonly string[], proxies: FaultProxy[]) {
    this.proxies = proxies;
    this.url = `pulsar://${proxies.map(({ url }) => new URL(url).host).join(",")}`;
    this.intercept("to-client", (frame) => {
      if (frame.type !== "LOOKUP_RESPONSE") return undefined;
      if (isRedirect(frame)) this.redirects++;
      const bytes = Buffer.from(frame.bytes);
      for (const [index, { url }] of proxies.entries()) {
        const real = brokerUrls[index] ?? "";
        if (url.length !== real.length) throw new Error(`${url} cannot take the place of ${real} in a frame.`);
        if (bytes.includes(real)) bytes.write(url, bytes.indexOf(real));
      }
      return bytes;
    });
  }

  /** Shows the frames of every proxy to `interceptor`, until the returned function is called. */
  intercept(direction: Direction, interceptor: (frame: Frame, broker: number) => ReturnType<Interceptor>): () => void {
    const stops = this.proxies.map((proxy, broker) =>
      proxy.intercept(direction, (frame) => interceptor(frame, broker)),
    );
    return () => {
      for (const stop of stops) stop();
    };
  }

  /** Holds the next matching frame, and those behind it, while `act` runs. Rejects if none comes. */
  async ambush(
    direction: Direction,
    matches: (frame: Frame) => boolean,
    act: (frame: Frame, broker: number) => unknown,
  ): Promise<void> {
    let stop = (): void => {};
    let release = (): void => {};
    const caught = new Promise<[Frame, number]>((resolve) => {
      stop = this.intercept(direction, (frame, broker) => {
        if (!matches(frame)) return undefined;
        stop();
        resolve([frame, broker]);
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
