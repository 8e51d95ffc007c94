// Lets src/accelerator.ts use `require`, which an ES module has only through `import.meta`.
module.exports = (name) => require(name);
