// Bundles the runner so that a plain run loads few files: Node spends more on finding and linking a module than on reading it.
import { builtinModules } from 'node:module'
import path from 'node:path'
import { rolldown, type CodeSplittingGroup, type OutputChunk } from 'rolldown'
import { esmExternalRequirePlugin } from 'rolldown/plugins'
import manifest from '../package.json'

/** The code of one thread. Paths are from `packages/cli/src`. */
interface Bundle {
  /** By the name of the file that each becomes. */
  entries: Record<string, string>
  /** What every run loads, in its order. Each becomes one chunk, with all that it imports and no earlier one has. */
  stages?: Record<string, string[]>
}

const BUNDLES: Record<string, Bundle> = {
  host: {
    entries: { main: 'main.ts' },
    stages: { start: ['main.ts', 'commands/run.ts'], run: ['run/run-once.ts'] },
  },
  // Eval files import the public entries, and must find the state of the worker that runs them.
  worker: {
    entries: {
      index: 'public/index.ts',
      goldens: 'public/goldens.ts',
      'thread-worker': 'worker/thread-worker.ts',
      'fork-worker': 'worker/fork-worker.ts',
    },
    stages: { library: ['public/index.ts'], runtime: ['worker/runtime.ts'] },
  },
  table: { entries: { 'render-table': 'public/render-table.ts' } },
  watchdog: { entries: { 'fork-watchdog': 'worker/fork-watchdog.ts' } },
  hooks: { entries: { 'loader-hooks': 'worker/loader/hooks.ts' } },
}

/** Each is hundreds of files, for which the first judge of every run would wait. They are installed for `evals-runner/online`. */
const JUDGES_SDKS = ['openai', '@anthropic-ai/sdk']
const LEFT_OUT = Object.keys(manifest.dependencies).filter((name) => !JUDGES_SDKS.includes(name))

const source = (file: string): string => path.resolve('packages/cli/src', file)

/** Gives the files that went in. The dev dependencies that the code imports are among them. */
export async function bundleRunner(): Promise<string[]> {
  return (await Promise.all(Object.entries(BUNDLES).map(([name, each]) => bundle(name, each)))).flat()
}

async function bundle(name: string, { entries, stages = {} }: Bundle): Promise<string[]> {
  const input = Object.fromEntries(Object.entries(entries).map(([entry, file]) => [entry, source(file)]))
  const build = await rolldown({
    input,
    external: new RegExp(`^(?:${LEFT_OUT.join('|')})(?:/|$)`),
    // Or a bundled package's `require` would need `import.meta`, which is gone once an app bundles us as CommonJS.
    plugins: [esmExternalRequirePlugin({ external: [/^node:/, ...builtinModules] })],
    platform: 'node',
    tsconfig: 'tsconfig.base.json',
    transform: { target: 'node20.19' },
    resolve: { mainFields: ['module', 'main'] },
    preserveEntrySignatures: 'allow-extension',
    checks: { ineffectiveChunkOptimization: false, ineffectiveDynamicImport: false },
  })
  // Only the bundler knows which of an index file's exports are used, so a first pass finds what each stage needs.
  const chunks = (await build.generate()).output.filter((each) => each.type === 'chunk')
  const groups = Object.entries(stages).map(([stage, files]): CodeSplittingGroup => {
    const needed = modulesLoadedBy(files.map(source), chunks)
    const test = (id: string): boolean => needed.has(id) && !Object.values(input).includes(id)
    return { name: stage, test, includeDependenciesRecursively: false }
  })
  await build.write({
    dir: 'dist',
    chunkFileNames: `${name}-[name]-[hash].js`,
    codeSplitting: { groups },
    keepNames: true,
    comments: false,
    // V8 reads a file with no wide character in half the memory, and sooner.
    charset: 'ascii',
  })
  await build.close()
  return chunks.flatMap(({ moduleIds }) => moduleIds)
}

function modulesLoadedBy(files: readonly string[], chunks: readonly OutputChunk[]): Set<string> {
  const loaded = new Set(chunks.filter(({ moduleIds }) => moduleIds.some((id) => files.includes(id))))
  for (const { imports } of loaded)
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) loaded.add(chunk)
  return new Set([...loaded].flatMap(({ moduleIds }) => moduleIds))
}
