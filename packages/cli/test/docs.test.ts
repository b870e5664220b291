import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import MarkdownIt from 'markdown-it'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { stepsOf } from './support/page-steps'
import { createProject, REPOSITORY } from './support/project'

const read = (name) => readFileSync(path.join(REPOSITORY, name), 'utf8')
const tokensOf = (page) => new MarkdownIt().parse(read(page), {})
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(`${REPOSITORY}/docs`, { recursive: true, encoding: 'utf8' })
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
}
const COMPILER_OPTIONS = {
  module: 'preserve',
  target: 'es2022',
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  types: ['node'],
}

/** What `tsc` would print in `root`. */
function typeErrorsIn(root: string) {
  const { options, fileNames, errors } = ts.parseJsonConfigFileContent(
    { compilerOptions: COMPILER_OPTIONS },
    ts.sys,
    root,
  )
  const host = {
    ...ts.createCompilerHost(options),
    getCurrentDirectory: () => root,
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
  }
  return ts.formatDiagnostics(
    [...errors, ...ts.getPreEmitDiagnostics(ts.createProgram(fileNames, options, host))],
    host,
  )
}

test('every TypeScript example passes the type check', async () => {
  // The guide's files import each other. The recipes show `fixtures`, which has its own type check.
  const guide = stepsOf('docs/guide.md').flatMap((step) =>
    step.kind === 'file' ? [[`guide/${step.name}`, step.text]] : [],
  )
  const examples = PAGES.filter((page) => !/^docs.(guide|recipes)/.test(page)).flatMap((page) =>
    tokensOf(page)
      .filter(({ type, info }) => type === 'fence' && info === 'ts')
      .map(({ content }, index) => [`${path.parse(page).name}-${index + 1}.ts`, content]),
  )
  await using project = await createProject(
    { ...APP, ...Object.fromEntries([...examples, ...guide]) },
    { packages: ['openai', 'zod', '@types/node'] },
  )

  expect(examples.length).toBeGreaterThan(15)
  expect(typeErrorsIn(project.root)).toBe('')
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

test.each(['index', 'goldens', 'online'])('the docs name every export of %s', (entry) => {
  const docs = PAGES.map(read).join('\n')
  const names = [...read(`dist/${entry}.d.cts`).matchAll(/^export (?:type )?\{ (.*) \}/gm)]
    .flatMap(([, list]) => list.split(', '))
    .map((name) => name.split(' ').at(-1))

  expect(names.length).toBeGreaterThan(10)
  expect(names.filter((name) => !new RegExp(`[\` ]${name}[\`(<,]`).test(docs))).toEqual([])
})

/** What the examples in doc comments may use, besides the package's exports. */
const ASSUMED = `
  declare const questions: import('evals-runner').Dataset<string, string, undefined>
  declare function answer(question: string): Promise<string>
  declare const z: typeof import('zod')
  declare const client: import('evals-runner/goldens').GoldenClient
  declare const faq: import('evals-runner/goldens').GoldenDataset
  declare const goldenId: string`

/** Each exported function and overload, and each method of `evaluate` and the golden client, as an editor sees it. */
function publicFunctions() {
  const entries = { 'evals-runner': 'index', 'evals-runner/goldens': 'goldens' }
  const fileOf = (entry) => path.join(REPOSITORY, `dist/${entry}.d.cts`)
  const program = ts.createProgram(Object.values(entries).map(fileOf), {
    module: ts.ModuleKind.Node16,
    noLib: true,
    types: [],
  })
  const checker = program.getTypeChecker()
  const exported = Object.entries(entries).flatMap(([from, entry]) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(fileOf(entry))))
      .map((symbol) => ({
        from,
        name: symbol.name,
        symbol: symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
      })),
  )
  const isCallable = (symbol) => checker.getTypeOfSymbol(symbol).getCallSignatures().length > 0
  const methodsOf = (type, owner) =>
    type.getProperties().flatMap((symbol) => {
      const name = `${owner}.${symbol.name}`
      return isCallable(symbol) ? { name, symbol } : methodsOf(checker.getTypeOfSymbol(symbol), name)
    })
  const functions = exported.filter(({ symbol }) => isCallable(symbol))
  const methods = [
    ...functions.flatMap(({ name, symbol }) => methodsOf(checker.getTypeOfSymbol(symbol), name)),
    ...exported
      .filter(({ name }) => name === 'GoldenClient' || name === 'GoldenDataset')
      .flatMap(({ name, symbol }) => methodsOf(checker.getDeclaredTypeOfSymbol(symbol), name)),
  ]
  return {
    imports: functions.map(({ name, from }) => `import { ${name} } from '${from}'`).join('\n'),
    docs: [...functions, ...methods].flatMap(({ name, symbol }) =>
      symbol.declarations.map((declaration, overload) => {
        const doc = ts.getJSDocCommentsAndTags(declaration).find(ts.isJSDoc)
        const example = doc?.tags?.find(({ tagName }) => tagName.text === 'example')?.comment
        return { name, id: `${name}-${overload + 1}`, summary: doc?.comment, example }
      }),
    ),
  }
}

test('every public function has a doc comment with an example that calls it and passes the type check', async () => {
  const { imports, docs } = publicFunctions()
  const lacking = docs.filter(
    ({ name, summary, example }) => !summary || !example?.includes(`${name.split('.').at(-1)}(`),
  )
  expect(lacking.map(({ id }) => id)).toEqual([])
  expect(docs.map(({ id }) => id)).toEqual(
    expect.arrayContaining([
      'dataset-7',
      'renderTable-1',
      'evaluate.skip-1',
      'GoldenClient.datasets.list-1',
      'GoldenDataset.getGolden-1',
    ]),
  )

  await using project = await createProject(
    {
      'assumed.ts': ASSUMED,
      ...Object.fromEntries(docs.map(({ id, example }) => [`${id}.ts`, `${imports}\n${example}`])),
    },
    { packages: ['zod', '@types/node'] },
  )

  expect(typeErrorsIn(project.root)).toBe('')
})
