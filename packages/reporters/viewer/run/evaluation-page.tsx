import { describeCheck, percent } from '@evals/core/portable'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { PageData, PageEvaluation } from '../../src/html/page-data'
import { CaseBrowser, type Sibling } from '../cases/case-browser'
import { Badge, DOT } from '../parts/frame'
import { linkWith, type Route } from '../route'
import { Charts } from './charts'

export function EvaluationPage({
  data,
  evaluation,
  route,
}: {
  data: PageData
  evaluation: PageEvaluation
  route: Route
}): VNode {
  const {
    name,
    status,
    passCount,
    summary,
    comparison,
    analyses = [],
    distributions,
    datasetVersion,
  } = evaluation
  const siblings = useMemo((): Sibling[] => {
    const group = data.variants?.find(({ variants }) =>
      variants.some((each) => data.evaluations[each.evaluation] === evaluation),
    )
    return (group?.variants ?? []).map((variant) => {
      const own = data.evaluations[variant.evaluation] as PageEvaluation
      return { name: variant.name, evaluation: own, cases: new Map(own.cases.map((each) => [each.id, each])) }
    })
  }, [data, evaluation])
  const hasCharts =
    analyses.length + Object.keys(distributions).length + Object.keys(summary.labels).length > 0
  const showsCharts = hasCharts && route.view === 'charts'
  const facts = [
    passCount,
    summary.passRateInterval && `95% interval ${summary.passRateInterval.map(percent).join(' to ')}`,
    !comparison &&
      siblings[0] &&
      siblings[0].evaluation !== evaluation &&
      `worse and better are against ${siblings[0].name}`,
    datasetVersion && `version ${datasetVersion}`,
    ...(comparison?.checks.filter(({ before, after }) => before !== after).map(describeCheck) ?? []),
  ]
  return (
    <main class={`workspace ${route.case ? 'has-case' : ''}`}>
      <div class="heading">
        <div>
          <h1>
            {name} <Badge status={data.running && status === 'interrupted' ? 'running' : status} />
          </h1>
          <p class="soft">{facts.filter(Boolean).join(DOT)}</p>
        </div>
        {hasCharts && (
          <nav class="segments" aria-label="View">
            <a href={linkWith({ view: undefined })} aria-current={!showsCharts}>
              Cases
            </a>
            <a href={linkWith({ view: 'charts', case: undefined })} aria-current={showsCharts}>
              Charts
            </a>
          </nav>
        )}
      </div>
      {showsCharts ? (
        <Charts evaluation={evaluation} />
      ) : (
        <CaseBrowser evaluation={evaluation} siblings={siblings} route={route} />
      )}
    </main>
  )
}
