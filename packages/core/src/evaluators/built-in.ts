import { defineEvaluator, type Evaluator } from '../model/evaluator'
import { checkOptions, rules, type Rule } from '../model/option-rules'

export interface BuiltInOptions {
  /** Renames the result. */
  name?: string
}

/** Checks a built-in's options and names it. `name` is its result's, and matches Pydantic Evals where that has one. */
export function builtIn(
  { name, options, accepts }: { name: string; options: BuiltInOptions; accepts?: Record<string, Rule> },
  evaluate: Evaluator,
): Evaluator {
  const functionName = name.charAt(0).toLowerCase() + name.slice(1)
  checkOptions(`The options of ${functionName}()`, options, { name: rules.text, ...accepts })
  return defineEvaluator({ name: options.name ?? name, evaluate })
}

/** An assertion with a reason only when it fails. */
export function passIf(passed: boolean, reason: () => string): true | { value: false; reason: string } {
  return passed || { value: false, reason: reason() }
}
