import { dataset, evaluate } from 'evals-runner'

// The labels beside this file were made by a model, as test data.

const isNumber = ({ output }) => typeof output.total === 'number'

evaluate('replies', {
  dataset: dataset('sums', {
    cases: [
      { input: { a: 1, b: 2 }, expected: { total: 3 }, metadata: { level: 1 }, tags: ['small'] },
      { name: 'wrong', input: { a: 2, b: 2 } },
      { name: 'disputed', input: { a: 0, b: 0 } },
      { name: 'changed', input: { a: 5, b: 6 } },
      { name: 'pending', input: { a: 7, b: 8 } },
    ],
  }),
  task: ({ a, b }) => ({ total: a + b + Number(a === 2), at: new Date(0), words: `“${a}” and\n“${b}”` }),
  evaluators: [isNumber],
})
