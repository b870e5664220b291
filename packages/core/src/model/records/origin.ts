/** The state of the repository when a run began. Outside one it is empty. */
export interface Checkout {
  commit?: string
  committedAt?: string
  /** The first line of the commit's message. */
  subject?: string
  /** Absent on a detached HEAD. */
  branch?: string
  /** How many files differed from the commit, and the first few. Absent if git did not say. */
  uncommitted?: { count: number; files: string[] }
}

/** How a run came about. Its commit is beside this, in the run's `commit`. */
export interface Origin extends Omit<Checkout, 'commit'> {
  /** What narrowed the run, as it would be typed. */
  filters: string[]
  /** Watch mode made it. */
  watch?: true
  /** The id of the run whose outputs it scored again. */
  rescored?: string
  /** The id of the run that it went on with. */
  resumed?: string
}

/** The run whose tasks gave an evaluation's outputs. */
export interface OutputSource extends Checkout {
  run: string
  startedAt: string
}
