// An entry of its own, so that only a command that reads a stored file loads the schema library.
export { reportSchema } from './report-schema'
