// An entry of its own, for code that also runs in a browser: nothing here imports Node.
export {
  describeCheck,
  describeDifference,
  describeLevel,
  describeMove,
  describePValue,
  evaluationMissing,
} from './gate/findings'
export { isTranscript } from './goldens/types'
export * from './report/wording'
export { imageUrlOf } from './values/image'
export { PLACEHOLDER } from './goldens/media'
export { getOwn, isEmpty } from './values/records'
