/** A command for the user to paste. */
export function runCommandLine(words: readonly string[]): string {
  return ['npx evals run', ...words.map(shellWord)].join(' ')
}

function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`
}
