import { type Clock, sleep, systemClock } from "@pulsekit/support";

const SLICE_MS = 5;
const MESSAGES_PER_CLOCK_READ = 16;

/** Lets a busy loop, which would otherwise never wait, yield to the event loop every few milliseconds. */
export class TimeSlice {
  readonly #clock: Clock;
  #messages = 0;
  #end: number;

  constructor(clock: Clock = systemClock) {
    this.#clock = clock;
    this.#end = clock.now() + SLICE_MS;
  }

  /** Counts processed messages. Returns a promise to await if the time slice is used up. */
  tick(messages = 1): Promise<void> | undefined {
    this.#messages += messages;
    if (this.#messages < MESSAGES_PER_CLOCK_READ) return undefined;
    this.#messages = 0;
    if (this.#clock.now() < this.#end) return undefined;
    return sleep(this.#clock, 0).then(() => {
      this.#end = this.#clock.now() + SLICE_MS;
    });
  }
}
