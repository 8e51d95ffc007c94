/** One slot for each value of the last three hexadecimal digits of a generated id. */
const SLOTS = 4096;

/**
 * Open requests by correlation id. A Map that gains and loses a key for each request keeps finished requests alive
 * through the garbage collections of V8's young generation. So each request goes in an array slot that its id selects,
 * and in a Map only if that slot is taken.
 */
export class RequestTable<Request> {
  readonly #ids = Array.from<string | undefined>({ length: SLOTS });
  readonly #requests = Array.from<Request | undefined>({ length: SLOTS });
  readonly #overflow = new Map<string, Request>();

  get(id: string): Request | undefined {
    const slot = slotOf(id);
    if (this.#ids[slot] === id) return this.#requests[slot];
    return this.#overflow.size === 0 ? undefined : this.#overflow.get(id);
  }

  /** The id must not be in use. */
  add(id: string, request: Request): void {
    const slot = slotOf(id);
    if (this.#ids[slot] !== undefined) return void this.#overflow.set(id, request);
    this.#ids[slot] = id;
    this.#requests[slot] = request;
  }

  delete(id: string): void {
    const slot = slotOf(id);
    if (this.#ids[slot] === id) this.#ids[slot] = this.#requests[slot] = undefined;
    else this.#overflow.delete(id);
  }

  all(): Request[] {
    return [...this.#requests.filter((request) => request !== undefined), ...this.#overflow.values()];
  }
}

function slotOf(id: string): number {
  let slot = 0;
  for (let index = Math.max(0, id.length - 3); index < id.length; index++) {
    const code = id.charCodeAt(index);
    // For a hexadecimal digit, this gives its value. Any other character also gives a number from 0 to 15.
    slot = slot * 16 + (((code & 15) + (code >> 6) * 9) & 15);
  }
  return slot;
}
