// Short strings without the call into Node's UTF-8 decoder, which costs more than the rest of a small message.

/** Longer than this, V8 would join the pieces lazily, and a Map key would have to be flattened again. */
const MAX_BUILT_LENGTH = 12;
const MAX_CACHED_LENGTH = 48;
const CACHE_SLOTS = 1024;

const recent = new Array<string>(CACHE_SLOTS).fill("");

export function decodeText(buffer: Buffer, start: number, end: number): string {
  if (end - start > MAX_BUILT_LENGTH) return buffer.toString(undefined, start, end);
  let text = "";
  let bits = 0;
  let offset = start;
  for (; offset + 4 <= end; offset += 4) {
    const a = buffer[offset] as number;
    const b = buffer[offset + 1] as number;
    const c = buffer[offset + 2] as number;
    const d = buffer[offset + 3] as number;
    bits |= a | b | c | d;
    text += String.fromCharCode(a, b, c, d);
  }
  for (; offset < end; offset++) {
    bits |= buffer[offset] as number;
    text += String.fromCharCode(buffer[offset] as number);
  }
  return bits < 128 ? text : buffer.toString(undefined, start, end);
}

/** For text that tends to repeat, such as a producer's or a property's name: the same bytes give the same string. */
export function decodeRepeatedText(buffer: Buffer, start: number, end: number): string {
  const length = end - start;
  if (length === 0 || length > MAX_CACHED_LENGTH) return decodeText(buffer, start, end);
  const hash = length * 961 + (buffer[start] as number) * 131 + (buffer[start + (length >> 1)] as number) * 31;
  const slot = (hash + (buffer[end - 1] as number)) & (CACHE_SLOTS - 1);
  const cached = recent[slot] as string;
  if (cached.length === length && isAsciiOf(cached, buffer, start)) return cached;
  const text = decodeText(buffer, start, end);
  recent[slot] = text;
  return text;
}

function isAsciiOf(text: string, buffer: Buffer, start: number): boolean {
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit !== buffer[start + index] || unit > 127) return false;
  }
  return true;
}
