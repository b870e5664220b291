import { UsageError } from '../base/usage-error'
import { encodeDefined, encodeValue } from '../base/values/encode'
import { canonicalText, hashText } from '../base/values/identity'
import type { Json } from '../base/values/json'
import type { Case } from '../model/dataset'
import { isMultiTurn } from '../model/golden'
import { expectationsOf } from '../model/golden-as-case'
import { mediaOf } from '../model/media'
import { checkOptions, fits, rules } from '../model/option-rules'
import type { CaseInfo } from '../model/records/report'

const CASE_RULES = {
  name: rules.text,
  input: rules.anything,
  expected: rules.anything,
  metadata: rules.anything,
  tags: rules.texts,
  evaluators: rules.evaluators,
  only: rules.boolean,
  skip: rules.boolean,
  golden: rules.record,
  trace: rules.record,
  labelled: rules.record,
}

const textOf = (json: Json | undefined): string => (json === undefined ? '' : canonicalText(json))

/**
 * Checks each case of one dataset in turn, and gives it its id, name and fingerprint. Baselines depend on all three.
 * `positionOf` finds the earlier case that was given an id.
 */
export function caseIdentifier(
  where: string,
  positionOf: (id: string) => number | undefined,
): (testCase: Case, position: number) => CaseInfo {
  const repeats = new Map<string, number>()

  function idFromInput(text: string): string {
    const hash = hashText(text)
    if (positionOf(hash) === undefined) return hash
    repeats.set(hash, (repeats.get(hash) ?? 1) + 1)
    return `${hash}-${repeats.get(hash)}`
  }

  return (testCase, position) => {
    if (!fits(testCase, CASE_RULES)) checkOptions(`${where}, case ${position}`, testCase, CASE_RULES)
    if (!('input' in testCase))
      throw new UsageError('BAD_OPTION', `${where}, case ${position} has no "input". Add one.`)
    const { name, golden, tags } = testCase
    const [input, expected, metadata] = [
      encodeDefined(testCase.input),
      encodeDefined(testCase.expected),
      encodeDefined(testCase.metadata),
    ]
    const inputText = textOf(input)
    const id = name ?? idFromInput(inputText || 'null')
    if (name !== undefined && positionOf(id) !== undefined) {
      throw new UsageError(
        'DUPLICATE_CASE',
        `${where}: cases ${positionOf(id)} and ${position} are both named "${id}". Rename one; results are matched by name.`,
      )
    }

    const media = golden && mediaOf(golden, `${where}, case ${position}`)
    const ofGolden = golden ? `,[${textOf(encodeValue([expectationsOf(golden), media]))}]` : ''
    const info: CaseInfo = {
      id,
      name: name ?? `Case ${position}`,
      fingerprint: hashText(`[[${inputText}],[${textOf(expected)}],[${textOf(metadata)}]${ofGolden}]`),
      input,
      expected,
      metadata,
    }
    if (tags?.length) info.tags = [...tags]
    return golden ? { ...info, media, conversation: isMultiTurn(golden) || undefined } : info
  }
}
