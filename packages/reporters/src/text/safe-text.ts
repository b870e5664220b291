/** Control codes but tab and newline, line separators, direction overrides, and what XML 1.0 forbids. */
const UNSAFE =
  // eslint-disable-next-line no-control-regex
  /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff\p{Surrogate}]/gu

/** Spells out every character that a terminal or a parser would act on instead of showing. */
export function safeText(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNSAFE, (character) => {
    const hex = character.charCodeAt(0).toString(16)
    return hex.length <= 2 ? `\\x${hex.padStart(2, '0')}` : `\\u${hex}`
  })
}

export function safeLine(text: string): string {
  return safeText(text).replaceAll('\n', '\\n').replaceAll('\t', ' ')
}

/** CI systems read `::error` and `##[…]` in a log as commands; a zero-width space keeps them text. */
export function defuseLogCommands(text: string): string {
  return text.replace(/^([^\S\n]*:)(?=:)|(#)(?=#(?:vso|teamcity)?\[)/gm, '$1$2\u200b')
}

/** Lines that are safe already, ready to be written. */
export function toText(lines: readonly string[]): string {
  return lines.length > 0 ? defuseLogCommands(`${lines.join('\n')}\n`) : ''
}
