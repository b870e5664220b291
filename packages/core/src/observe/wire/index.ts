export { hasStreamEnded, readCall } from './read-call'
export { isFree, isModelCall, isTelemetry, mayBeModelCall, routeOf } from './recognize'
export { toolCallsOfCalls } from './tool-calls'
export type { TimedToolCall, WireCall, WireRequest, WireResponse } from './types'
