import { SaxesParser } from 'saxes'

/** Reads JUnit with a strict XML 1.0 parser, which throws on anything ill-formed. */
export function parseJUnit(xml: string) {
  const parser = new SaxesParser()
  const tests: { name: string; classname: string; outcome: string; message?: string }[] = []
  let totals: Record<string, string> = {}
  parser.on('opentag', ({ name, attributes }) => {
    if (name === 'testsuites') totals = attributes
    if (name === 'testcase')
      tests.push({ name: attributes.name, classname: attributes.classname, outcome: 'passed' })
    if (['failure', 'error', 'skipped'].includes(name))
      Object.assign(tests.at(-1)!, { outcome: name, message: attributes.message })
  })
  parser.write(xml).close()
  return { totals, tests, outcomes: tests.map(({ outcome }) => outcome) }
}
