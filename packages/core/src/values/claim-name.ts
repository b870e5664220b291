/** `x`, or if that is taken `x_2`, `x_3` and so on. */
export function claimName(wanted: string, taken: Set<string>): string {
  let name = wanted
  for (let suffix = 2; taken.has(name); suffix++) name = `${wanted}_${suffix}`
  taken.add(name)
  return name
}
