/** The reader and the writer alone. */
export function loadMinimal(): typeof import("protobufjs/minimal.js");
/** All of protobufjs. */
export function loadFull(): typeof import("protobufjs");
/** Also gives `Root` its `toDescriptor`. */
export function loadDescriptor(): typeof import("protobufjs/ext/descriptor.js");
