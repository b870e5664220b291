import { contains, dataset, evaluate, pairwise, recordRetrieval } from 'evals-runner'

async function ask(content) {
  const response = await fetch('http://127.0.0.1:47802/v1/chat/completions', {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: 'Bearer sk-frozen-0123456789' },
    body: JSON.stringify({ model: 'gpt-4o', messages: [{ role: 'user', content }] }),
  })
  return (await response.json()).choices[0].message.content
}

evaluate('capitals', {
  dataset: dataset('questions', {
    cases: [
      { name: 'english', input: 'Capital of France?', metadata: { language: 'en' } },
      { name: 'german', input: 'Hauptstadt von Frankreich?', metadata: { language: 'de' }, tags: ['new'] },
    ],
  }),
  variants: { brief: { style: 'Be brief.' }, kind: { style: 'Be kind.' } },
  task(question, { variant }) {
    recordRetrieval([{ id: 'fr', text: 'Paris is the capital of France.', score: 0.9 }])
    return ask(`${variant.style} ${question}`)
  },
  evaluators: [contains('Paris')],
  slices: ['language'],
  comparisons: [pairwise('Is more helpful')],
})
