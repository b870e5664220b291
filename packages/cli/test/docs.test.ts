import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { createProject, REPOSITORY } from './support/project'

const read = (name) => readFileSync(path.join(REPOSITORY, name), 'utf8')
const tokensOf = (page) => new MarkdownIt().parse(read(page), {})
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(`${REPOSITORY}/docs`)
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
]

/** The reader's own code, which the examples import. */
const APP = {
  'app.ts': `
    export declare function answer(question: string): Promise<string>
    export declare function askModel(model: string, question: string): Promise<string>
    export declare function openSession(): Promise<{ ask(question: string): Promise<string>; close(): Promise<void> }>`,
  'router.ts':
    'export declare function route(text: string, options: { signal: AbortSignal }): Promise<string>',
  'questions.ts': `export { questions } from './writing-evals-1'`,
  'tsconfig.json': JSON.stringify({
    compilerOptions: {
      module: 'preserve',
      target: 'es2022',
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      types: ['node'],
    },
  }),
}

test('every TypeScript example passes the type check', async () => {
  const examples = PAGES.flatMap((page) =>
    tokensOf(page)
      .filter(({ type, info }) => type === 'fence' && info === 'ts')
      .map(({ content }, index) => [`${path.parse(page).name}-${index + 1}.ts`, content]),
  )
  await using project = await createProject(
    { ...APP, ...Object.fromEntries(examples) },
    { packages: ['zod', '@types/node'] },
  )

  const result = await project.node([`${REPOSITORY}/node_modules/typescript/bin/tsc`]).done

  expect(examples.length).toBeGreaterThan(15)
  expect(result).toMatchObject({ exitCode: 0, output: '' })
})

test('every link leads to a file, and to a heading in it', () => {
  const anchorsOf = (page) =>
    tokensOf(page)
      .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
      .map(({ content }) =>
        content
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      )
  const broken = PAGES.flatMap((page) =>
    tokensOf(page)
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
      .filter((link) => {
        if (link.startsWith('https:')) return false
        const [file, anchor] = link.split('#')
        const target = file ? path.join(path.dirname(page), file) : page
        return !existsSync(path.join(REPOSITORY, target)) || (anchor && !anchorsOf(target).includes(anchor))
      })
      .map((link) => `${page}: ${link}`),
  )

  expect(broken).toEqual([])
})

test.each(['index', 'goldens'])('the docs name every export of %s', (entry) => {
  const docs = PAGES.map(read).join('\n')
  const names = [...read(`dist/${entry}.d.cts`).matchAll(/^export (?:type )?\{ (.*) \}/gm)]
    .flatMap(([, list]) => list.split(', '))
    .map((name) => name.split(' ').at(-1))

  expect(names.length).toBeGreaterThan(10)
  expect(names.filter((name) => !new RegExp(`[\` ]${name}[\`(<,]`).test(docs))).toEqual([])
})
