import type { Envelope, Responder } from "@pulsekit/bus";
import type { Microservlet, MicroservletContext } from "@pulsekit/microservlet";

type TapSettings = { readonly onMessage?: (envelope: Envelope) => Promise<void> };

/** Hands the messages of one topic to the logger that started it. */
export class TopicTap implements Microservlet<unknown> {
  #settings: TapSettings = {};

  init({ config }: MicroservletContext<TapSettings>): void {
    this.#settings = config;
  }

  async process(_request: unknown, { envelope }: Responder): Promise<void> {
    await this.#settings.onMessage?.(envelope);
  }
}
