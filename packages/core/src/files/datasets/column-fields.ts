import { UsageError } from '../../base/usage-error'
import { looseKey } from '../../base/values/names'
import { suggest } from '../../model/option-rules'
import { GOLDEN_FIELDS } from '../goldens/rules'

const SHORT_NAMES = {
  expected: 'expected',
  expectedOutput: 'expected',
  output: 'actualOutput',
  metadata: 'additionalMetadata',
}
const FIELDS = new Map(
  [...GOLDEN_FIELDS.map((field) => [field, field] as const), ...Object.entries(SHORT_NAMES)].map(
    ([name, field]) => [looseKey(name), field],
  ),
)

/** The field of a case or a golden that `--column` means, in any spelling. */
export function fieldNamed(name: string): string {
  const field = FIELDS.get(looseKey(name))
  if (field) return field
  throw new UsageError(
    'BAD_FLAGS',
    `--column: a case or a golden has no field "${name}". ${suggest(name, [...new Set(FIELDS.values())])}`,
  )
}
