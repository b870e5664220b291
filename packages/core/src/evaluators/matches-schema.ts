import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { Evaluator } from '../model/evaluator'
import { checkValue, rule } from '../model/option-rules'
import { builtIn, passIf, type BuiltInOptions } from './built-in'

export const SCHEMA = rule(
  'a Standard Schema, such as one from Zod or Valibot',
  (schema) => '~standard' in Object(schema),
)

/** Asserts that the output fits a Standard Schema: Zod, Valibot, ArkType and others. */
export function matchesSchema(schema: StandardSchemaV1, options: BuiltInOptions = {}): Evaluator {
  checkValue('The schema of matchesSchema()', schema, SCHEMA)
  return builtIn({ name: 'matchesSchema', options }, async ({ output }) => {
    const { issues } = await schema['~standard'].validate(output)
    return passIf(!issues, () => (issues ?? []).map(describeIssue).join('; '))
  })
}

export function describeIssue({ path = [], message }: StandardSchemaV1.Issue): string {
  const keys = path.map((segment) => String(typeof segment === 'object' ? segment.key : segment))
  return keys.length > 0 ? `${keys.join('.')}: ${message}` : message
}
