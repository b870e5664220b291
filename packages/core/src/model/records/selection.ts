/** At most `size` cases of each evaluation, drawn by `seed`. */
export interface Sample {
  size: number
  seed: number
}

/** What `--changed` made of the changes. */
export interface Changed {
  /** Without it, only uncommitted changes counted. */
  ref?: string
  /** The commit that the working tree was compared with. */
  base?: string
  /** The eval files that ran. */
  affected: { file: string; reason: string }[]
  /** The evaluations that no changed file can reach. */
  skipped: { file: string; name: string }[]
}
