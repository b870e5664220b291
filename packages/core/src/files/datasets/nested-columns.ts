import { isPlainObject, isRecord, parseKeepingDigits } from '../../base/values/json'
import { looseKey } from '../../base/values/names'
import { getOwn, setOwn } from '../../base/values/records'
import type { Records } from './layouts/records'

// A name such as `request.messages[0].content` or `docs[*].text` reaches inside a column.

function stepsOf(name: string): string[] {
  return name.replace(/\[(-?\d+|\*|)\]/g, (_, index: string) => `.${index || '*'}`).split('.')
}

function reach(given: unknown, [step, ...rest]: readonly string[]): unknown {
  if (step === undefined) return given
  // A table's cell holds a structure as JSON.
  const value = typeof given === 'string' ? parseKeepingDigits(given) : given
  if (!Array.isArray(value)) return isRecord(value) ? reach(getOwn(value, step), rest) : undefined
  if (step !== '*') return /^-?\d+$/.test(step) ? reach(value.at(Number(step)), rest) : undefined
  const items = value.map((item) => reach(item, rest)).filter((item) => item !== undefined)
  return items.length > 0 || value.length === 0 ? items : undefined
}

/** A copy without the value at these steps, and without the objects that held only that. */
function without(value: unknown, [step = '', ...rest]: readonly string[]): unknown {
  if (!isPlainObject(value) || !Object.hasOwn(value, step)) return value
  const { [step]: inner, ...others } = value
  const left = rest.length > 0 ? without(inner, rest) : undefined
  if (left !== undefined) return { ...value, [step]: left }
  return Object.keys(others).length > 0 ? others : undefined
}

/** Gives each nested name a column of its own. A column that has the very name wins, and a name that no row has gets none. */
export function liftNested(records: Records, names: readonly string[]): Records {
  const { columns, rows } = records
  const nested = names
    .filter((name) => !columns.some((column) => looseKey(column) === looseKey(name)))
    .map((name) => ({ name, steps: stepsOf(name) }))
    .filter(({ steps }) => rows.some((row) => reach(row, steps) !== undefined))
  if (nested.length === 0) return records
  // A column that is mapped whole stays whole.
  const moved = nested.filter(({ steps }) => !names.includes(steps[0] as string))
  const lifted = rows.map((row) => {
    const rest = { ...(moved.reduce<unknown>((left, { steps }) => without(left, steps), row) as object) }
    for (const { name, steps } of nested) {
      const value = reach(row, steps)
      if (value !== undefined) setOwn(rest, name, value)
    }
    return rest
  })
  return { ...records, columns: [...columns, ...nested.map(({ name }) => name)], rows: lifted }
}
