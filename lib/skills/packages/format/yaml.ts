// Import this lazily, and not the library: in a bundle, `import()` of CommonJS has no named exports.
export { isMap, parseDocument, stringify, YAMLMap } from 'yaml'
