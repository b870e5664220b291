import { cpSync, realpathSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createCollector, TRACED } from './support/collector'
import { createProject, numbersEval, REPOSITORY } from './support/project'

const APP = `${TRACED}
function spanNames({ spans }) { return spans.map((span) => (span.parent ? span.parent.name + '/' : '') + span.name).join() }
`
const NESTED = `task: (n) => traced('outer' + n, async () => { await sleep(20 - 5 * n); return traced('inner' + n, () => n) }), evaluators: [spanNames]`
const NESTED_NAMES = [1, 2, 3].map((n) => `outer${n},outer${n}/inner${n}`)
const namesOf = (runs) => runs.map(({ labels }) => labels.spanNames.value)

test("with no set-up and the app's own copy of the API, each case sees only its spans, and no SDK loads", async () => {
  const loaded = `afterAll: () => note(Object.keys(createRequire(import.meta.url).cache).some((file) => /opentelemetry.sdk/.test(file)))`
  await using project = await createProject({
    'a.eval.ts': numbersEval(3, `${NESTED}, ${loaded}`, `${APP}import { createRequire } from 'node:module'`),
  })
  cpSync(
    realpathSync(`${REPOSITORY}/node_modules/@opentelemetry/api`),
    project.at('node_modules/@opentelemetry/api'),
    { recursive: true },
  )

  expect(namesOf((await project.run()).runs)).toEqual(NESTED_NAMES)
  expect(project.notes()).toEqual(['false'])
})

const OWN_PROVIDER = (exporter: string) => `${APP}
import { node, tracing } from '@opentelemetry/sdk-node'
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http'
new node.NodeTracerProvider({ spanProcessors: [new tracing.BatchSpanProcessor(${exporter})] }).register()`
const WITH_EXPORTER = {
  packages: ['@opentelemetry/api', '@opentelemetry/sdk-node', '@opentelemetry/exporter-trace-otlp-http'],
}

test("an app's own provider still gets its spans, and the runner exports nothing unasked", async () => {
  await using collector = await createCollector()
  await using project = await createProject(
    {
      'a.eval.ts': numbersEval(
        3,
        NESTED,
        OWN_PROVIDER(`new OTLPTraceExporter({ url: '${collector.url}/v1/traces' })`),
      ),
    },
    WITH_EXPORTER,
  )

  expect(namesOf((await project.run()).runs)).toEqual(NESTED_NAMES)
  expect(collector.paths()).toEqual([1, 2, 3].flatMap((n) => [`outer${n}`, `outer${n} > inner${n}`]))

  // When both export to one place, the app's spans nest under the task and arrive once.
  collector.requests.length = 0
  await project.run(['-t', 'n1'], { env: collector.env })
  expect(collector.paths().filter((path) => path.includes('inner'))).toEqual([
    'evaluate numbers > case: n1 > execute task > outer1 > inner1',
  ])
})

test("as a library, it uses the caller's provider", async () => {
  await using collector = await createCollector()
  await using project = await createProject(
    {
      'script.mjs': `${OWN_PROVIDER('new OTLPTraceExporter()')}
        import { dataset, runEvaluation } from 'evals-runner'
        const report = await runEvaluation('lib', { dataset: dataset('d', { cases: [{ input: 1 }] }), task: () => traced('work', () => 1), evaluators: [spanNames] })
        console.log(report.cases[0].runs[0].labels.spanNames.value)
        await trace.getTracerProvider().getDelegate().forceFlush()`,
    },
    WITH_EXPORTER,
  )

  expect((await project.node(['script.mjs'], { env: collector.env }).done).stdout).toBe('work\n')
  expect(collector.paths()).toContain('evaluate lib > case: Case 1 > execute task > work')
})
