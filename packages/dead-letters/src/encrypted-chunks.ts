import { PulsekitError, type StoredMessage } from "@pulsekit/contracts";
import { type StoredLetter, toLetter } from "./letter.ts";

const MAX_UNFINISHED = 100;
const MAX_BYTES = 256 * 1024 * 1024;

interface Unfinished {
  readonly parts: StoredMessage[];
  readonly repeats: StoredMessage[];
  bytes: number;
}

/**
 * Turns received messages into letters. The client joins chunks only if it can decrypt them, so this class collects the
 * chunks of encrypted messages.
 */
export class EncryptedChunks {
  readonly #warn: (warning: PulsekitError) => void;
  readonly #maxBytes: number;
  /** Oldest first. */
  readonly #unfinished = new Map<string, Unfinished>();
  #bytes = 0;

  constructor(warn: (warning: PulsekitError) => void, maxBytes: number = MAX_BYTES) {
    this.#warn = warn;
    this.#maxBytes = maxBytes;
  }

  /** Returns the message as a letter. For a chunk, returns the letter only if this chunk completes it. */
  add(message: StoredMessage): StoredLetter | undefined {
    const chunk = message.encryption?.chunk;
    if (!chunk) return toLetter([message]);
    const name = `${message.topic} ${chunk.uuid}`;
    const letter = this.#unfinished.get(name) ?? { parts: [], repeats: [], bytes: 0 };
    this.#unfinished.set(name, letter);
    // A producer that sends the message again from its first chunk may split it differently.
    if (chunk.index === 0) letter.repeats.push(...letter.parts.splice(0));
    (chunk.index === letter.parts.length ? letter.parts : letter.repeats).push(message);
    letter.bytes += message.data.length;
    this.#bytes += message.data.length;
    if (letter.parts.length === chunk.count) {
      this.#forget(name, letter);
      return toLetter(letter.parts, letter.repeats);
    }
    for (const [oldest, each] of this.#unfinished) {
      if (this.#unfinished.size <= MAX_UNFINISHED && this.#bytes <= this.#maxBytes) break;
      this.#giveUp(oldest, each, "MESSAGE_TOO_LARGE", "its chunks and those among them are too many to hold");
    }
    return undefined;
  }

  /** Reports what is still unfinished once everything has been read. */
  end(): void {
    for (const [name, letter] of this.#unfinished)
      this.#giveUp(name, letter, "INCOMPLETE_CHUNKS", "some of its chunks are missing");
  }

  #giveUp(name: string, letter: Unfinished, code: string, why: string): void {
    this.#forget(name, letter);
    const { id, topic } = (letter.parts[0] ?? letter.repeats[0]) as StoredMessage;
    this.#warn(new PulsekitError(code, `The encrypted letter at ${id.toString()} of ${topic} is left out: ${why}`));
  }

  #forget(name: string, { bytes }: Unfinished): void {
    this.#unfinished.delete(name);
    this.#bytes -= bytes;
  }
}
