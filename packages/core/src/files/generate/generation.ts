import { numbered } from '../../score/judges/question'
import type { GoldenRecord } from '../../model/golden'
import { SeenCases } from './near-duplicates'
import type { Passage } from './passages'
import { CHECKING, writing, type Draft } from './questions'
import type { Writer } from './writer'

const MOST_PER_CALL = 5
const MOST_SHOWN = 40
/** A source is given up after this many calls in a row that gave no case. */
const PATIENCE = 3

export type Drop = 'duplicate' | 'unsupported' | 'otherLanguage' | 'unusable'

interface Source {
  passage?: Passage
  /** What has been asked of it, kept or not. */
  inputs: string[]
  kept: number
  misses: number
}

interface Plan {
  count: number
  concurrency: number
  /** With none, cases come from the description alone. */
  passages: readonly Passage[]
  about?: string
  existing: readonly GoldenRecord[]
  onCase(draft: Draft, passage: Passage | undefined): void
  onChange(): void
}

const isUnusable = (error: unknown): error is Error =>
  error instanceof Error && error.name === 'UnusableReply'

/** Has cases written and checked until there are enough, or more tries would be a waste. */
export class Generation {
  kept = 0
  readonly dropped: Record<Drop, number> = { duplicate: 0, unsupported: 0, otherLanguage: 0, unusable: 0 }
  /** Why the latest reply could not be used. */
  lastFault: string | undefined
  readonly #seen = new SeenCases()
  readonly #idle: Source[]
  /** Cases that calls in flight may still give. */
  #promised = 0
  #wasted = 0
  #failure: { error: unknown } | undefined

  constructor(
    readonly writer: Pick<Writer, 'ask'>,
    readonly plan: Plan,
  ) {
    const { passages, existing } = plan
    for (const { input = '', expectedOutput } of existing)
      this.#seen.add({ input, answer: expectedOutput ?? '' })
    const sourceOf = (passage?: Passage): Source => {
      const own = existing.filter(({ context }) => !passage || context?.includes(passage.text))
      return { passage, inputs: own.map(({ input = '' }) => input), kept: own.length, misses: 0 }
    }
    // A second run goes on where the first left off.
    this.#idle = (passages.length > 0 ? passages.map(sourceOf) : [sourceOf()]).sort((a, b) => a.kept - b.kept)
  }

  get isGivenUp(): boolean {
    return this.#wasted >= 3 * this.plan.count + 10
  }

  /** Throws what stopped it, once the calls in flight have ended. */
  async run(): Promise<void> {
    const running = new Set<Promise<void>>()
    for (;;) {
      while (running.size < this.plan.concurrency && !this.#failure && !this.isGivenUp) {
        const lacking = this.plan.count - this.kept - this.#promised
        const share = Math.min(MOST_PER_CALL, Math.ceil(lacking / this.#idle.length))
        const source = lacking > 0 && this.#idle.shift()
        if (!source) break
        const job: Promise<void> = this.#work(source, share).finally(() => running.delete(job))
        running.add(job)
      }
      if (running.size === 0) break
      await Promise.race(running)
    }
    if (this.#failure) throw this.#failure.error
  }

  async #work(source: Source, share: number): Promise<void> {
    const before = source.kept
    this.#promised += share
    try {
      const drafts = await this.#write(source, share)
      if (drafts.length === 0) this.#wasted++
      for (const draft of drafts) await this.#consider(draft, source)
    } catch (error) {
      this.#failure ??= { error }
    }
    this.#promised -= share
    source.misses = source.kept > before ? 0 : source.misses + 1
    if (source.misses < PATIENCE) this.#idle.push(source)
  }

  async #write({ passage, inputs }: Source, count: number): Promise<Draft[]> {
    const sections = {
      description: this.plan.about,
      source: passage?.text,
      ...numbered('earlier_input', inputs.slice(-MOST_SHOWN)),
    }
    const reply = await this.#unlessUnusable(this.writer.ask(writing(count, !!passage), sections))
    if (!reply) return []
    return Array.from({ length: count }, (_, index) => reply[`case_${index + 1}`] as Draft)
      .map(({ input, answer }) => ({ input: input.trim(), answer: answer.trim() }))
      .filter(({ input, answer }) => input && answer)
  }

  async #consider(draft: Draft, source: Source): Promise<void> {
    const { passage, inputs } = source
    if (!inputs.includes(draft.input)) inputs.push(draft.input)
    // A weak model writes these, and then passes them in its check.
    if (!/[\p{L}\p{N}]/u.test(draft.input) || draft.input === draft.answer) return this.#drop('unusable')
    if (this.#seen.has(draft)) return this.#drop('duplicate')
    if (passage) {
      const check = await this.#unlessUnusable(this.writer.ask(CHECKING, { source: passage.text, ...draft }))
      if (!check) return void this.#wasted++
      if (!check.supported) return this.#drop('unsupported')
      if (!check.sameLanguage) return this.#drop('otherLanguage')
      // Another source may have given the like meanwhile.
      if (this.#seen.has(draft)) return this.#drop('duplicate')
    }
    this.#seen.add(draft)
    this.kept++
    source.kept++
    this.plan.onCase(draft, passage)
    this.plan.onChange()
  }

  #unlessUnusable<Reply>(reply: Promise<Reply>): Promise<Reply | undefined> {
    return reply.catch((error: unknown) => {
      if (!isUnusable(error)) throw error
      this.lastFault = error.message
      this.dropped.unusable++
      this.plan.onChange()
      return undefined
    })
  }

  #drop(why: Drop): void {
    this.dropped[why]++
    this.#wasted++
    this.plan.onChange()
  }
}
