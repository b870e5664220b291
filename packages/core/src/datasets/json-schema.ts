import type { EvaluatorType, Parameter } from '../model/registry'
import { mapValues } from '../values/json'
import { knownTypes } from './specs'

/** For editors: the shape of a Pydantic Evals file, with the evaluators that are registered now. */
export function datasetJsonSchema(): object {
  const { evaluators, reportEvaluators } = knownTypes()
  const name = { type: ['string', 'null'] }
  const list = (definition: string): object => ({
    type: 'array',
    items: { $ref: `#/definitions/${definition}` },
  })
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    ...closed(
      {
        $schema: { type: 'string' },
        name,
        cases: list('Case'),
        evaluators: list('Evaluator'),
        report_evaluators: list('ReportEvaluator'),
      },
      ['cases'],
    ),
    definitions: {
      Case: closed({ name, inputs: {}, metadata: {}, expected_output: {}, evaluators: list('Evaluator') }, [
        'inputs',
      ]),
      Evaluator: formsOf(evaluators),
      ReportEvaluator: formsOf(reportEvaluators),
    },
  }
}

function closed(properties: object, required: string[]): object {
  return { type: 'object', properties, required, additionalProperties: false }
}

function schemaOf({ type, required, default: usual }: Parameter): object {
  return { type: type && (required ? type : [type, 'null'].flat()), default: usual }
}

function formsOf(types: ReadonlyMap<string, EvaluatorType<unknown>>): object {
  const forms = [...types].flatMap(([name, { parameters }]) => {
    const [first] = Object.entries(parameters)
    const required = Object.keys(parameters).filter((key) => parameters[key]?.required)
    const positional =
      first && required.every((key) => key === first[0])
        ? [{ ...schemaOf(first[1]), not: { type: 'object' } }]
        : []
    const keywords = closed(mapValues(parameters, schemaOf), required)
    return [
      ...(required.length === 0 ? [{ const: name }] : []),
      closed({ [name]: { anyOf: [...positional, keywords] } }, [name]),
    ]
  })
  const longForm = closed({ name: { type: 'string' }, arguments: { type: ['array', 'object', 'null'] } }, [
    'name',
    'arguments',
  ])
  return { anyOf: [...forms, longForm] }
}
