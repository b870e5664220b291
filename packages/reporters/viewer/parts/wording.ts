/** Those that there are, with a dot between. A line may break after a dot, and not before. */
export function dotted(facts: readonly (string | false | undefined)[]): string {
  return facts.filter(Boolean).join('\u00a0\u00a0·  ')
}

export function capitalized(text: string): string {
  return text.replace(/^./, (first) => first.toUpperCase())
}

export function formatTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })
}
