type BufferView = new (memory: ArrayBufferLike, offset: number, length: number) => Buffer;

/** The constructor behind `subarray`, whose own argument checks and getters cost more than the view it makes. */
export const BufferView: BufferView = Reflect.get(Buffer, Symbol.species) as BufferView;

/** `subarray`, for bounds that have been checked. */
export function viewOf(bytes: Buffer, start: number, end: number): Buffer {
  return new BufferView(bytes.buffer, bytes.byteOffset + start, end - start);
}
