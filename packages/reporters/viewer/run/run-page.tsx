import type { ComponentChildren, VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import type { RunSource } from '../../src/html/source'
import type { CasePanel } from '../cases/case-view'
import { Failure } from '../parts/error-box'
import { Frame, useTitle } from '../parts/frame'
import { Badge } from '../parts/marks'
import { keyOf, linkInRun, useRoute } from '../route'
import { useAnswer, useLast } from '../use-answer'
import { EvaluationPage } from './evaluation-page'
import { Overview, verdictOf } from './overview'

interface RunPageProps {
  /** A new object means that the run changed. The page keeps its place while it asks again. */
  source: RunSource
  /** In the top bar. */
  tools?: ComponentChildren
  /** Under the top bar. */
  notice?: ComponentChildren
  casePanel?: CasePanel
}

export function RunPage({ source, tools, notice, casePanel }: RunPageProps): VNode {
  const route = useRoute()
  // Kept together, so that rows are never asked of one run and read against another's overview.
  const { value, error } = useAnswer(async () => ({ source, run: await source.overview() }), [source])
  const run = value?.run
  const found = run?.evaluations.find((each) => keyOf(each) === route.evaluation)
  const last = useLast(found, route.evaluation)
  const evaluation = run?.running ? last : found
  const verdict = run && (run.running ? 'running' : run.account.verdict)
  const title = evaluation ? `${evaluation.name}: ${verdictOf(evaluation, run)}` : `evals: ${verdict}`
  useTitle(verdict ? title : 'evals')
  useEffect(() => scrollTo(0, 0), [route.evaluation])

  const breadcrumbs = evaluation && verdict && (
    <>
      <a href={linkInRun({})}>
        Run <Badge status={verdict} />
      </a>
      <span aria-current="page">{evaluation.name}</span>
    </>
  )
  return (
    <Frame breadcrumbs={breadcrumbs} tools={tools}>
      {notice}
      {value && error && <Failure message={error} />}
      {!value ? (
        <main class="empty soft">{error ?? 'Loading…'}</main>
      ) : evaluation ? (
        <EvaluationPage
          key={route.evaluation}
          {...value}
          evaluation={evaluation}
          route={route}
          casePanel={casePanel}
        />
      ) : (
        <Overview run={value.run} missing={route.evaluation} />
      )}
    </Frame>
  )
}
