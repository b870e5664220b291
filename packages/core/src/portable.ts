// An entry of its own, for code that also runs in a browser: nothing here imports Node.
export {
  describeCheck,
  describeDetectable,
  describeDifference,
  describeDrop,
  describeLevel,
  describeMove,
  describePValue,
  evaluationMissing,
} from './verdict/gate/findings'
export { isFlipped, outcomeOfCase } from './model/records/pairwise'
export { sliceName } from './model/records/slices'
export { slicesOfCase } from './model/slicing'
export { isTranscript } from './model/golden'
export * from './base/wording'
export { imageUrlOf } from './base/values/image'
export { PLACEHOLDER } from './model/media'
export { addTo, getOwn, isEmpty } from './base/values/records'
export { mean, ROUNDING, sum } from './base/statistics/basics'
export { isAtLeast } from './base/statistics/limits'
export { totalTrialUsage } from './model/records/usage'
export { unpackCalls } from './model/records/packed-calls'
export { chunksIn } from './model/records/chunk'
