import type { ReadableSpan } from '../observe/spans/readable-span'
import { currentStep } from '../observe/step'

/** It fits the `SpanProcessor` of OpenTelemetry's SDK, in its versions 1 and 2. */
export interface LiveSpanProcessor {
  onStart(span: object): void
  onEnd(): void
  forceFlush(): Promise<void>
  shutdown(): Promise<void>
}

/**
 * Shows live evaluators the spans of a sampled call, and with them its model calls, tool calls and retrieved chunks.
 * Add it to the `spanProcessors` of the app's OpenTelemetry.
 * @example
 * const spanProcessors = [spanProcessor()]
 */
export function spanProcessor(): LiveSpanProcessor {
  return {
    onStart: (span) => void currentStep()?.options.notes?.spans?.push(span as ReadableSpan),
    onEnd() {},
    forceFlush: () => Promise.resolve(),
    shutdown: () => Promise.resolve(),
  }
}
