import { UsageError } from '../usage-error'
import { getOwn, setOwn } from '../values/json'
import { preview } from '../values/preview'
import { currentStep } from './step'

/** Adds to a metric of the current run, from any depth of the task's call tree. Does nothing outside a run. */
export function incrementMetric(name: string, amount = 1): void {
  const metrics = currentStep()?.options.recording?.metrics
  if (!metrics) return
  if (!Number.isFinite(amount)) {
    throw new UsageError(
      'BAD_METRIC',
      `incrementMetric("${name}") needs a finite number, but got ${preview(amount)}.`,
    )
  }
  const before = getOwn(metrics, name)
  if (before !== undefined || amount !== 0) setOwn(metrics, name, (before ?? 0) + amount)
}

/** Stores a value with the current run, from any depth of the task's call tree. Does nothing outside a run. */
export function setAttribute(name: string, value: unknown): void {
  const attributes = currentStep()?.options.recording?.attributes
  if (attributes) setOwn(attributes, name, value)
}
