import {
  addTo,
  evaluationKey,
  type ErrorRecord,
  type EvaluationReport,
  type MissingEvaluation,
  type Report,
  type Status,
} from '@evals/core'
import { failuresOf } from '../run/request'
import { EVERY_FILE } from '../run/sources'

/** Whether a run took all of each file that it was given. */
export function isWholeSave(
  { evaluations }: Report,
  asked: { cases?: unknown; namePattern?: unknown },
): boolean {
  return !asked.cases && !asked.namePattern && evaluations.every(({ filtered }) => !filtered)
}

/** The latest result of every case, across runs that each covered only some. */
export class LatestResults {
  readonly evaluations = new Map<string, EvaluationReport>()
  /** By eval file: what the last run of it found outside its evaluations. */
  readonly #files = new Map<string, { run?: string; errors: ErrorRecord[]; missing: MissingEvaluation[] }>()
  readonly #runOf = new WeakMap<EvaluationReport, string>()
  /** The files that did not load in the last run of all, if it had a baseline. */
  #unloaded: (string | undefined)[] = []

  /** `isWhole` is whether the run took all of each of `files`. */
  update(
    { id: run, evaluations, errors, scope, gate }: Report,
    files: readonly string[],
    isWhole: boolean,
  ): void {
    const before = new Map(this.evaluations)
    // A run of some files cannot see that another is gone.
    const goneFiles = scope?.paths ? this.#goneFiles().filter(({ file }) => !files.includes(file)) : []
    if (!scope?.paths)
      this.#unloaded = gate ? errors.filter(({ phase }) => phase === 'load').map(({ file }) => file) : []
    const ownerOf = ({ file = EVERY_FILE }: { file?: string }): string =>
      files.includes(file) ? file : EVERY_FILE
    for (const file of [EVERY_FILE, ...files]) {
      // A file that did not load keeps its last results, for the next run to be compared with.
      if (isWhole && errors.every((error) => ![file, EVERY_FILE].includes(ownerOf(error)))) this.forget(file)
      const isOwn = (each: { file?: string }): boolean => ownerOf(each) === file
      const missing = [...(gate?.missing ?? []), ...goneFiles].filter(isOwn)
      this.#files.set(file, { run, errors: errors.filter(isOwn), missing })
    }
    for (const evaluation of evaluations) {
      const key = evaluationKey(evaluation)
      const ran = new Set(evaluation.cases.map(({ id }) => id))
      const leftOut = scope?.leftOut.find((each) => evaluationKey(each) === key)
      const existing = evaluation.notRun === 0 && leftOut ? new Set(leftOut.cases) : undefined
      const others = evaluation.filtered
        ? (before.get(key)?.cases ?? []).filter(({ id }) => !ran.has(id) && (existing?.has(id) ?? true))
        : []
      const latest = { ...evaluation, cases: [...evaluation.cases, ...others] }
      this.evaluations.set(key, latest)
      this.#runOf.set(latest, run)
    }
  }

  couldNotRun(message: string): void {
    this.#files.set(EVERY_FILE, { errors: [{ phase: 'config', message }], missing: this.#goneFiles() })
  }

  forget(file: string): void {
    for (const [key, evaluation] of this.evaluations)
      if (evaluation.file === file) this.evaluations.delete(key)
    this.#files.delete(file)
  }

  errors(): ErrorRecord[] {
    return [...this.#files.values()].flatMap(({ errors }) => errors)
  }

  /** The baseline's evaluations that are gone. */
  missing(): MissingEvaluation[] {
    return [...this.#files.values()].flatMap(({ missing }) => missing)
  }

  hasBaseline(file: string): boolean {
    return [...this.evaluations.values()].some((each) => each.file === file && each.baseline)
  }

  /** A run in which a file does not load cannot tell what is gone. */
  hidesGoneFiles(file: string): boolean {
    return this.#unloaded.includes(file)
  }

  /** By eval file, the runs that these results are from. */
  standing(): Record<string, string[]> {
    const runs = new Map<string, string[]>()
    const add = (file: string, run: string | undefined): void => {
      if (run && file !== EVERY_FILE && !runs.get(file)?.includes(run)) addTo(runs, file, run)
    }
    for (const [file, { run }] of this.#files) add(file, run)
    for (const evaluation of this.evaluations.values()) add(evaluation.file, this.#runOf.get(evaluation))
    return Object.fromEntries(runs)
  }

  failures(): ReturnType<typeof failuresOf> {
    return failuresOf({
      evaluations: [...this.evaluations.values()],
      errors: this.errors(),
    })
  }

  /** The files that a new file might mend. */
  missingImports(): string[] {
    return [...this.#files].flatMap(([file, { errors }]) =>
      errors.some(({ message }) => message.includes('Cannot find')) ? file : [],
    )
  }

  status(): Status {
    const statuses = Array.from(this.evaluations.values(), ({ status }) => status)
    const errors = this.errors()
    if (statuses.includes('error') || errors.some(({ phase }) => phase !== 'unhandled')) return 'error'
    return statuses.includes('failed') || errors.length + this.missing().length > 0 ? 'failed' : 'passed'
  }

  /** Of the missing evaluations, those whose whole file is gone. */
  #goneFiles(): MissingEvaluation[] {
    return this.#files.get(EVERY_FILE)?.missing ?? []
  }
}
