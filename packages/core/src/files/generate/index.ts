// An entry of its own, so that only `goldens generate` loads the means to ask a model.
import { maskJson, maskText } from '../../base/secrets/mask'
import { UsageError } from '../../base/usage-error'
import type { GoldenRecord } from '../../model/golden'
import { toErrorRecord } from '../../model/records/error-record'
import type { Spending } from '../../model/records/pacing'
import { addNewGoldens } from '../goldens/add-new'
import { goldenFromCall, withoutPlaceholders } from '../goldens/from-call'
import { readIfAny, type GoldenStore } from '../goldens/store'
import { Generation, type Drop } from './generation'
import { readPassages, type Passage } from './passages'
import type { Draft } from './questions'
import { Writer, type WriterOptions } from './writer'

export interface Progress {
  added: number
  dropped: Record<Drop, number>
  spending?: Spending
}

export interface Generated extends Progress {
  /** `'short'` if the model had no more to give, and `'error'` if it failed or the budget ran out. */
  status: 'complete' | 'short' | 'error' | 'interrupted'
  /** Why there are fewer than were asked for. */
  reason?: string
}

interface GenerateOptions extends WriterOptions {
  root: string
  count: number
  concurrency: number
  from: readonly string[]
  about?: string
  tags?: readonly string[]
  onProgress(progress: Progress): void
}

function goldenOf({ input, answer }: Draft, passage: Passage | undefined, model: string): GoldenRecord {
  const comments = passage
    ? `Written by ${model}, which then found that the context supports the answer.`
    : `Written by ${model} from a description. Nothing has checked the answer.`
  return {
    ...goldenFromCall({ input, expected: answer, comments }),
    ...(passage && { context: [passage.text], sourceFile: passage.file }),
  }
}

/** Adds goldens for review. Each is saved as it comes, so that a stop of any kind loses little. */
export async function generateGoldens(
  store: GoldenStore,
  datasetId: string,
  options: GenerateOptions,
): Promise<Generated> {
  const { root, count, from, about, tags, secrets, signal } = options
  const old = await readIfAny(store, datasetId)
  if (old?.multiTurn)
    throw new UsageError(
      'BAD_GOLDEN',
      `"${datasetId}" is multi-turn, and generated goldens are single-turn. Name another dataset.`,
    )
  const writer = new Writer(options)
  const mask = (text: string): string => withoutPlaceholders(maskText(text, secrets))
  const passages = from.length > 0 ? await readPassages(from, root, mask) : []

  const unsaved: GoldenRecord[] = []
  let [saving, saved] = [Promise.resolve(), 0]
  let saveFailure: { error: unknown } | undefined
  async function save(): Promise<void> {
    if (unsaved.length === 0) return
    saved += (await addNewGoldens(store, datasetId, unsaved.splice(0), { tags })).transfer.added.length
  }
  const progress = (): Progress => ({
    added: generation.kept,
    dropped: generation.dropped,
    spending: writer.spending,
  })
  const generation: Generation = new Generation(writer, {
    ...options,
    passages,
    about: about && mask(about),
    existing: old?.goldens ?? [],
    onCase(draft, passage) {
      // Nothing more is paid for once it cannot be kept.
      if (saveFailure) throw saveFailure.error
      unsaved.push(goldenOf(maskJson(draft, secrets), passage, writer.name))
      saving = saving.then(save).catch((error: unknown) => void (saveFailure ??= { error }))
    },
    onChange: () => options.onProgress(progress()),
  })
  const failure = await generation.run().catch((error: unknown) => ({ error }))
  await saving

  const result = { ...progress(), added: saved }
  if (saved === count) return { ...result, status: 'complete' }
  const messageOf = (error: unknown): string => toErrorRecord(error, 'runner', { root, secrets }).message
  if (saveFailure) return { ...result, status: 'error', reason: messageOf(saveFailure.error) }
  if (signal.aborted) return { ...result, status: 'interrupted', reason: 'It was interrupted.' }
  if (failure) return { ...result, status: 'error', reason: writer.whyStopped ?? messageOf(failure.error) }
  return { ...result, status: 'short', reason: maskText(whyShort(generation, passages.length > 0), secrets) }
}

function whyShort({ isGivenUp, lastFault }: Generation, hasSources: boolean): string {
  const advice = hasSources ? 'Add documents, or try another model.' : 'Describe more, or try another model.'
  const cause = isGivenUp
    ? 'Too many tries gave nothing, so more would be a waste.'
    : `The ${hasSources ? 'sources' : 'description'} gave no more cases that could be kept.`
  return [cause, advice, lastFault?.slice(0, 300)].filter(Boolean).join(' ')
}
