/** With commas, whatever the machine's locale, and without the cost of loading `Intl`. */
export function groupDigits(digits: string | number): string {
  return String(digits).replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(?:\d{3})+$)/g, ','))
}

export function plural(count: number, noun: string): string {
  return `${groupDigits(count)} ${noun}${count === 1 ? '' : 's'}`
}

export function percent(rate: number): string {
  const text = (rate * 100).toFixed(1)
  // One failure in 10,000 must not read as perfect, nor one pass as none.
  return `${text === '100.0' && rate < 1 ? '99.9' : text === '0.0' && rate > 0 ? '0.1' : text}%`
}

/** With enough decimals that the two do not read the same. */
export function tellApart(a: number, b: number, decimals: number): [string, string] {
  const texts: [string, string] = [a.toFixed(decimals), b.toFixed(decimals)]
  if (texts[0] !== texts[1]) return texts
  return decimals < 12 ? tellApart(a, b, decimals + 1) : [String(a), String(b)]
}
