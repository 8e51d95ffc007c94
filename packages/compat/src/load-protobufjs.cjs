/// <reference types="node" />
// Few programs need protobufjs, and loading it takes longer than all the rest of this package. The functions that use
// it are synchronous, so they need `require`. Each name is written out, so that a bundler finds it.
exports.loadMinimal = () => require("protobufjs/minimal.js");
exports.loadFull = () => require("protobufjs");
exports.loadDescriptor = () => require("protobufjs/ext/descriptor.js");
