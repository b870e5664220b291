import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { cannotWrite } from '@evals/core'
import { findProject, findUp, relativeTo } from '../config/project'
import { EXIT_CODES } from '../exit'
import type { Flags } from './flags'

const EXAMPLE = `import { dataset, equalsExpected, evaluate, maxDuration } from 'evals-runner'

// Put your own code here: a model call, an agent, a search.
async function sentiment(review: string): Promise<string> {
  return /love|great|works/i.test(review) ? 'positive' : 'negative'
}

const reviews = dataset('reviews', {
  cases: [
    { name: 'praise', input: 'I love this keyboard', expected: 'positive' },
    { name: 'complaint', input: 'It broke after a week', expected: 'negative' },
    { name: 'understated', input: 'It works as described', expected: 'positive' },
  ],
  evaluators: [equalsExpected()],
})

evaluate('sentiment', {
  dataset: reviews,
  task: sentiment,
  evaluators: [maxDuration('2s')],
})
`

const TSCONFIG = `{
  "compilerOptions": {
    "target": "ES2022",
    "module": "Preserve",
    "moduleResolution": "Bundler",
    "strict": true,
    "skipLibCheck": true,
    "noEmit": true
  }
}
`

/** Writes a first eval, and a tsconfig if the project has none. It overwrites nothing. */
export function initCommand(flags: Flags): number {
  const { root } = findProject(flags)
  const files = {
    'evals/example.eval.ts': EXAMPLE,
    ...(!findUp(root, ['tsconfig.json', 'jsconfig.json']) && { 'tsconfig.json': TSCONFIG }),
  }
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(root, name)
    const label = relativeTo(process.cwd(), file)
    if (existsSync(file)) {
      console.log(`Kept ${label}, which exists already.`)
      continue
    }
    try {
      mkdirSync(path.dirname(file), { recursive: true })
      writeFileSync(file, text)
    } catch (error) {
      throw cannotWrite(label, error)
    }
    console.log(`Created ${label}`)
  }
  console.log('\nRun it with: npx evals run')
  return EXIT_CODES.passed
}
