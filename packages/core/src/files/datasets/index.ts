// An entry of its own, so that only the commands that handle dataset files load their parsers.
export { fieldNamed } from './column-fields'
export { datasetJsonSchema } from './json-schema'
export { inspectFile } from './load'
export { Problems } from './problems'
export { readDatasetFile } from './read'
export { LAYOUTS, type Layout } from './types'
export { writeDatasetFile } from './write'
