import { withoutEmpty } from '../base/values/records'
import type { Case } from './dataset'
import type { GoldenRecord } from './golden'
import { valueOf, withValues } from './golden-values'

/** A conversation's input is its scenario, and its expected value the outcome. */
export function goldenAsCase(golden: GoldenRecord): Case {
  const { name, tags, additionalMetadata: metadata } = golden
  const expected = golden.expectedOutcome ?? valueOf(golden, 'expectedOutput')
  return {
    input: golden.scenario ?? valueOf(golden, 'input'),
    ...(expected !== undefined && { expected }),
    ...withoutEmpty({ name, metadata, tags }),
    golden,
  }
}

/** What its case does not repeat. */
export function ownFieldsOf(golden: GoldenRecord | undefined): Record<string, unknown> {
  const { name, tags, additionalMetadata, input, expectedOutput, expectedOutcome, jsonFields, ...own } =
    golden ?? {}
  return jsonFields?.includes('actualOutput') ? { ...own, jsonFields: ['actualOutput'] } : own
}

/** The case's own fields win, since a transform may have changed them. It is not yet checked. */
export function caseAsGolden({
  name,
  input,
  expected,
  metadata,
  tags,
  golden,
}: Omit<Case, 'evaluators'>): Record<string, unknown> {
  const own = ownFieldsOf(golden)
  // In a file, an expected value of `null` says that there is none.
  const expectedOutput = golden ? expected : (expected ?? undefined)
  const main =
    golden?.scenario === undefined
      ? withValues(own, { input: golden ? input : (input ?? undefined), expectedOutput })
      : { ...own, scenario: input, expectedOutcome: expected }
  return withoutEmpty({ ...main, name, tags, additionalMetadata: metadata })
}

/** What a golden asks for beyond its case's fields. A change to it is an edit; one to a stored output is not. */
export function expectationsOf({
  context,
  expectedTools,
  userDescription,
  expectations,
  turns,
}: GoldenRecord): object {
  const userTurns = turns?.flatMap(({ role, content }) => (role === 'user' ? content : []))
  return withoutEmpty({ context, expectedTools, userDescription, expectations, userTurns })
}
