// A WebAssembly module of one loop, since JavaScript has no way to XOR 16 bytes at a time. It is short enough to be
// written out here, so the build needs no assembler.

// Node's type declarations leave WebAssembly out.
declare const WebAssembly: {
  Module: new (binary: Uint8Array) => object;
  Instance: new (module: object) => { exports: { memory: { buffer: ArrayBuffer }; run: XorLoop["run"] } };
};

/** How many bytes the loop takes in one step. */
export const BLOCK_BYTES = 16;
const PAGE_BYTES = 65_536;

/** A compiled loop and the memory that it works on. */
export interface XorLoop {
  readonly memory: Uint8Array;
  /**
   * For each block from `target` up to `end`, in order, XORs into that block the blocks at the compiled offsets from
   * `source`. `source` advances along with `target`. The range must hold at least one block.
   */
  readonly run: (target: number, end: number, source: number) => void;
}

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTION = { type: 1, function: 3, memory: 5, export: 7, code: 10 };
const [FUNCTION_TYPE, I32, NO_RESULT] = [0x60, 0x7f, 0x40];
const [EXPORTED_FUNCTION, EXPORTED_MEMORY] = [0, 2];
const [LOOP, END, BR_IF, LOCAL_GET, LOCAL_SET] = [0x03, 0x0b, 0x0d, 0x20, 0x21];
const [I32_CONST, I32_LT_U, I32_ADD] = [0x41, 0x49, 0x6a];
const V128_XOR = [0xfd, 0x51];
const [TARGET, TARGET_END, SOURCE] = [0, 1, 2];

const varint = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)]);
const sized = (bytes: number[]): number[] => [...varint(bytes.length), ...bytes];
const section = (id: number, ...items: number[][]): number[] => [id, ...sized([items.length, ...items.flat()])];
const name = (text: string): number[] => sized([...Buffer.from(text)]);
const v128Load = (local: number, offset: number): number[] => [LOCAL_GET, local, 0xfd, 0x00, 0, ...varint(offset)];
const V128_STORE = [0xfd, 0x0b, 0, 0];
const advance = (local: number): number[] => [LOCAL_GET, local, I32_CONST, BLOCK_BYTES, I32_ADD, LOCAL_SET, local];

/** Gives `undefined` where WebAssembly or its vector instructions are missing, or its memory cannot be reserved. */
export function compileXorLoop(offsets: readonly number[], memoryBytes: number): XorLoop | undefined {
  const body = [
    [LOOP, NO_RESULT],
    [LOCAL_GET, TARGET],
    v128Load(TARGET, 0),
    ...offsets.map((offset) => [...v128Load(SOURCE, offset), ...V128_XOR]),
    V128_STORE,
    advance(TARGET),
    advance(SOURCE),
    [LOCAL_GET, TARGET, LOCAL_GET, TARGET_END, I32_LT_U, BR_IF, 0],
    [END],
  ].flat();
  const binary = [
    HEADER,
    section(SECTION.type, [FUNCTION_TYPE, ...sized([I32, I32, I32]), ...sized([])]),
    section(SECTION.function, [0]),
    section(SECTION.memory, [0, Math.ceil(memoryBytes / PAGE_BYTES)]),
    section(SECTION.export, [...name("run"), EXPORTED_FUNCTION, 0], [...name("memory"), EXPORTED_MEMORY, 0]),
    section(SECTION.code, sized([...sized([]), ...body, END])),
  ].flat();
  try {
    const { memory, run } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(binary))).exports;
    return { memory: new Uint8Array(memory.buffer), run };
  } catch {
    return undefined;
  }
}
