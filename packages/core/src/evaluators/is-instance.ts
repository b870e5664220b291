import type { Evaluator } from '../model/evaluator'
import { checkValue, rule, rules } from '../model/option-rules'
import { isRecord } from '../values/json'
import { builtIn, passIf, type BuiltInOptions } from './built-in'

type Class = abstract new (...args: never[]) => unknown

const TYPE = rule(
  'a class or the name of a type',
  (type) => typeof type === 'function' || rules.text.accepts(type),
)

/** Asserts that the output is of a class or its subclass, or of a type such as `'string'`, `'array'` or `'object'`. */
export function isInstance(type: string | Class, options: BuiltInOptions = {}): Evaluator {
  checkValue('The type of isInstance()', type, TYPE)
  // By name, so that it also works on an output read back from a stored run.
  const wanted = typeof type === 'string' ? type : type.name
  return builtIn({ name: 'IsInstance', options }, ({ output }) => {
    const names = typeNames(output)
    return passIf(names.includes(wanted), () => `The output is of type ${names[0]}, not ${wanted}`)
  })
}

/** The most telling name comes first. */
function typeNames(value: unknown): string[] {
  if (value === null || value === undefined) return [String(value)]
  const classes: string[] = []
  for (let link: unknown = Object.getPrototypeOf(value); link; link = Object.getPrototypeOf(link)) {
    classes.push(link.constructor.name)
  }
  if (isRecord(value)) return [...classes, 'object']
  return [Array.isArray(value) ? 'array' : typeof value, ...classes.filter((name) => name !== 'Object')]
}
