import { UsageError } from '../../base/usage-error'
import { plural } from '../../base/wording'

/** Keys and indexes that lead to a value in a file. */
export type Path = readonly (string | number)[]

/** What errors call a dataset that has no file. */
export const TEXT_LABEL = 'dataset text'

const MAX_IN_ERROR = 10

/** Gathers what is wrong with one file, so that a user can mend it all in one go. */
export class Problems {
  /** Set once the syntax is read. Lines are looked up only for problems, which keeps a good file fast. */
  lineOf: (path: Path) => number | undefined = () => undefined
  readonly #found: { line: number | undefined; message: string }[] = []

  constructor(readonly label: string) {}

  get count(): number {
    return this.#found.length
  }

  /** `at` is a line, a path, or `undefined` for the whole file. */
  add(at: number | Path | undefined, message: string): undefined {
    this.#found.push({ line: typeof at === 'object' ? this.lineOf(at) : at, message })
    return undefined
  }

  lines(): string[] {
    return this.#found
      .toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
      .map(({ line, message }) => `${this.label}${line ? `:${line}` : ''}: ${message}`)
  }

  /** The first few, and then how many are left out. */
  firstLines(most: number, advice = ''): string[] {
    const more = this.count - most
    return [
      ...this.lines().slice(0, most),
      ...(more > 0 ? [`… and ${plural(more, 'more problem')}${advice}`] : []),
    ]
  }

  throwIfAny(): void {
    if (this.count === 0) return
    const lines = this.firstLines(MAX_IN_ERROR, '. See them with: npx evals dataset check')
    throw new UsageError('BAD_DATASET', lines.join('\n'))
  }
}
