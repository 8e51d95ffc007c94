type BufferView = new (memory: ArrayBufferLike, offset: number, length: number) => Buffer;

/** The constructor that `subarray` uses. Calling it directly skips checks and getters that cost more than the view. */
export const BufferView: BufferView = Reflect.get(Buffer, Symbol.species) as BufferView;

/** `subarray`, for bounds that have been checked. */
export function viewOf(bytes: Buffer, start: number, end: number): Buffer {
  return new BufferView(bytes.buffer, bytes.byteOffset + start, end - start);
}
