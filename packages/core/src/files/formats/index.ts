// An entry of its own, so that only a command that reads a stored file loads the schema library.
export { reportSchema } from './report-schema'
export { baselineAsReport, formatBaseline } from './baseline'
export { readStored, reportAsStored, type Stored } from './read-stored'
export { parseConflictedBaseline } from './conflicted-baseline'
