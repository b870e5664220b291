export { chunksOfSpans, mergeToolCalls, toolCallsOfSpans } from './from-spans'
export { hasStreamEnded, readCall } from './read-call'
export { isFree, isModelCall, isTelemetry, mayBeModelCall, routeOf, type UrlPatterns } from './recognize'
export { toolCallsOfCalls } from './tool-calls'
export type {
  Message,
  RequestHead,
  TimedToolCall,
  WireCall,
  WireRequest,
  WireResponse,
  WireToolCall,
  WireUsage,
} from './types'
