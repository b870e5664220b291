import { hashJson, type CaseInfo, type EvaluationInfo, type OutputSource, type RunInfo } from '@evals/core'

/** Where an evaluation's outputs came from: this run, or the first of those that it rescored or resumed. */
export function outputSourceOf(
  { id, startedAt, commit, origin }: RunInfo,
  { outputsFrom }: Pick<EvaluationInfo, 'outputsFrom'>,
): OutputSource {
  const { committedAt, subject, branch, uncommitted } = origin ?? {}
  return outputsFrom ?? { run: id, startedAt, commit, committedAt, subject, branch, uncommitted }
}

/** An output answers what its task saw. The expected value may have changed since. */
export function askedOf({ input = null, metadata = null, media }: CaseInfo): string {
  return hashJson([input, metadata, JSON.stringify(media ?? null)])
}
