import { UsageError, type EvaluationReport, type Report } from '@evals/core'
import { LabelStore, opinionsOf, outputAt, Outputs, Sample, whole, type Labellable } from '@evals/core/labels'
import {
  keyOf,
  livePageOf,
  type GoldenReply,
  type GoldenRequest,
  type LabelReply,
  type LabelRequest,
  type ReviewItem,
  type ReviewPlace,
  type ReviewQueue,
  type TrialLabels,
} from '@evals/reporters'
import { labellerOf } from '../labels/labeller'
import type { RunReader } from '../store/run-reader'
import { stateAfter } from '../store/watched-state'
import type { LiveRuns } from './live-runs'
import type { Readers } from './readers'

/** Labelling in the viewer. The page names an output by its id, and what is stored of it comes from the run alone. */
export class Reviews {
  readonly store: LabelStore
  #by: string | undefined
  /** The run last asked for. Holding its reader saves reading it for each answer. */
  #last: { reader: RunReader; own: Report; report: Report } | undefined

  constructor(
    readonly readers: Readers,
    readonly givenName: string | undefined,
    readonly live: LiveRuns,
  ) {
    this.store = new LabelStore(readers.root)
  }

  get by(): string {
    return (this.#by ??= labellerOf(this.readers.root, this.givenName))
  }

  async queue(place: ReviewPlace, from: number): Promise<ReviewQueue> {
    const outputs = await this.#outputsAt(place)
    const { evaluation, order } = outputs
    const sample = new Sample(outputs, opinionsOf(whole(this.store.of(evaluation))))
    const waiting = new Set<unknown>(sample.waiting(this.by))
    const position = order.findIndex((output, index) => index >= from && waiting.has(output))
    const total = order.filter(({ id }) => id).length
    return {
      name: evaluation.name,
      dataset: evaluation.dataset,
      by: this.by,
      next: position < 0 ? null : { ...itemOf(order[position] as Labellable), position },
      done: total - waiting.size,
      total,
      sampled: sample.labelled,
      needed: sample.needed,
    }
  }

  /** `null` if there is nothing here to label, as in a run that is still going. */
  async ofTrial(place: ReviewPlace, caseId: string, trial: number): Promise<TrialLabels | null> {
    const evaluation = await this.#evaluationAt(place)
    const testCase = evaluation?.cases.find(({ id }) => id === caseId)
    if (!evaluation || evaluation.ofLabels || !testCase?.runs[trial]) return null
    const output = outputAt(evaluation.name, testCase, trial)
    const opinion = opinionsOf(this.store.of(evaluation).records).get(output.id ?? '')
    return {
      dataset: evaluation.dataset,
      by: this.by,
      item: output.id ? itemOf(output as Labellable) : null,
      answers: opinion?.answers.flatMap(({ by, label, note }) => (label ? { by, label, note } : [])) ?? [],
    }
  }

  async label({ output: id, label, note, blind, ...place }: LabelRequest): Promise<LabelReply> {
    const outputs = await this.#outputsAt(place)
    const output = outputIn(outputs, id)
    this.store.add(outputs.subjectOf(output, place.run), { label, note, blind, by: this.by })
    const results = Object.entries(output.result.assertions)
    return { verdicts: results.map(([result, { value, reason }]) => ({ result, pass: value, reason })) }
  }

  async golden({ output: id, dataset, expected, ...place }: GoldenRequest): Promise<GoldenReply> {
    const outputs = await this.#outputsAt(place)
    const { testCase, result } = outputIn(outputs, id)
    const { goldenFromTrial, putCorrected } = await import('@evals/core/goldens')
    const { localStoreOf } = await import('../config/golden-store')
    const comments = `From "${outputs.evaluation.name}" in run ${place.run}, approved by ${this.by}.`
    const golden = goldenFromTrial({ ...testCase, expected }, result, comments)
    return { outcome: await putCorrected(localStoreOf({ root: this.readers.root }), dataset, golden) }
  }

  async #outputsAt(place: ReviewPlace): Promise<Outputs> {
    const evaluation = await this.#evaluationAt(place)
    if (evaluation && !evaluation.ofLabels) return Outputs.of(evaluation)
    throw new UsageError(
      'NO_OUTPUT',
      evaluation
        ? 'These outputs are labelled already. Review the evaluation that they came from.'
        : `Run ${place.run} is still going, or has no such evaluation. Outputs can be labelled once their run has ended.`,
    )
  }

  async #evaluationAt({ run, evaluation }: ReviewPlace): Promise<EvaluationReport | undefined> {
    const page = livePageOf(run)
    if (page) return (await this.live.report(page)).evaluations.find((each) => keyOf(each) === evaluation)
    const reader = this.readers.of(run)
    const stored = await reader.read()
    if (stored.isRunning) return undefined
    if (this.#last?.own !== stored.report) {
      const { report } = await stateAfter(stored, (id) => this.readers.of(id).read())
      this.#last = { reader, own: stored.report, report }
    }
    return this.#last.report.evaluations.find((each) => keyOf(each) === evaluation)
  }
}

function outputIn({ byId }: Outputs, id: string): Labellable {
  const output = byId.get(id)
  if (output) return output
  throw new UsageError('NO_OUTPUT', 'This run has no such output. Reload the page.')
}

function itemOf({ id, testCase, result: { output, retrieval } }: Labellable): ReviewItem {
  const { name, input, expected, media, conversation } = testCase
  return { id, name, input, expected, media, conversation, output, retrieval }
}
