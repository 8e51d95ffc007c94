// Embeds the WebAssembly build of Zstandard from @bokuweb/zstd-wasm in src/generated. That package's own loader reads
// a .wasm file at run time, which a bundle lacks, and lets a frame's header decide how much memory is allocated.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const folder = dirname(createRequire(import.meta.url).resolve("@bokuweb/zstd-wasm"));
const loader = readFileSync(join(folder, "zstd.js"), "utf8");

/** The binary's symbols are minified, and only its loader says which is which. */
function symbol(pattern) {
  const found = new RegExp(pattern).exec(loader);
  if (!found) throw new Error(`The loader of @bokuweb/zstd-wasm has nothing like ${pattern}; update this script.`);
  return found[1];
}
const exported = (name) => symbol(`\\b${name}(?:'\\])? = wasmExports\\['(\\w+)'\\]`);

const symbols = {
  resizeHeap: symbol("(\\w+): _emscripten_resize_heap"),
  memory: exported("wasmMemory"),
  initialize: exported("___wasm_call_ctors"),
  malloc: exported("_malloc"),
  free: exported("_free"),
  compressBound: exported("_ZSTD_compressBound"),
  createCompressor: exported("_ZSTD_createCCtx"),
  createDecompressor: exported("_ZSTD_createDCtx"),
  compress: exported("_ZSTD_compress_usingDict"),
  decompress: exported("_ZSTD_decompress_usingDict"),
};

mkdirSync("src/generated", { recursive: true });
writeFileSync(
  "src/generated/zstd-binary.ts",
  `export const symbols = ${JSON.stringify(symbols)} as const;
export const base64: string = "${readFileSync(join(folder, "zstd.wasm"), "base64")}";
`,
);
