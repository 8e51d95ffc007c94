import type { symbols } from "../../generated/zstd-binary.ts";

// Node's type declarations leave WebAssembly out.
declare const WebAssembly: {
  Module: { new (binary: Uint8Array): object; imports(module: object): { module: string; name: string }[] };
  Instance: new (module: object, imports: object) => { exports: Record<string, unknown> };
};

/** Compiled Zstandard and the names of its symbols, in a form that can be posted to a worker. */
export interface Program {
  readonly module: object;
  readonly symbols: typeof symbols;
}

export interface Engine {
  /** Decompresses to at most `size` bytes, or compresses if there is no size. */
  run(input: Uint8Array, size?: number): Buffer;
}

export function compile(binary: Uint8Array): object {
  return new WebAssembly.Module(binary);
}

/** Starts an instance with its own memory. A worker runs this function's source, so it uses nothing from outside. */
export function startEngine({ module, symbols }: Program): Engine {
  const LEVEL = 3;
  const PAGE_BYTES = 65536;
  const imports: Record<string, Record<string, (bytes: number) => boolean>> = {};
  for (const wanted of WebAssembly.Module.imports(module)) {
    (imports[wanted.module] ??= {})[wanted.name] = (bytes) => {
      if (wanted.name !== symbols.resizeHeap) throw new Error("Zstandard aborted");
      memory.grow(Math.ceil(((bytes >>> 0) - memory.buffer.byteLength) / PAGE_BYTES));
      return true;
    };
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  const memory = exports[symbols.memory] as { buffer: ArrayBuffer; grow(pages: number): void };
  const call = exports as Record<Program["symbols"][keyof Program["symbols"]], (...values: number[]) => number>;
  call[symbols.initialize]();
  const compressor = call[symbols.createCompressor]();
  const decompressor = call[symbols.createDecompressor]();

  return {
    run(input, size) {
      const capacity = size ?? call[symbols.compressBound](input.length);
      const bytes = input.length + capacity;
      const source = bytes < 2 ** 31 ? call[symbols.malloc](bytes) : 0;
      if (source === 0) throw new Error("Zstandard is out of memory");
      const target = source + input.length;
      new Uint8Array(memory.buffer).set(input, source);
      const length =
        size === undefined
          ? call[symbols.compress](compressor, target, capacity, source, input.length, 0, 0, LEVEL)
          : call[symbols.decompress](decompressor, target, capacity, source, input.length, 0, 0);
      try {
        if (length < 0) throw new Error(`Zstandard error ${-length}`);
        return Buffer.from(new Uint8Array(memory.buffer, target, length));
      } finally {
        call[symbols.free](source);
      }
    },
  };
}
