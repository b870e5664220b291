import type { VNode } from 'preact'
import { CaseBrowser, type CaseBrowserProps } from '../cases/case-browser'
import { Badge } from '../parts/marks'
import { capitalized } from '../parts/wording'
import { keyOf, linkWith } from '../route'
import { Charts } from './charts'
import { Figures, tilesOf } from './figures'
import { verdictOf } from './overview'
import { Slices } from './slices'
import { StatementLine } from './statements'

export function EvaluationPage(props: CaseBrowserProps): VNode {
  const { run, evaluation, route } = props
  const { name, account, analyses = [], scores, labels } = evaluation
  const verdict = verdictOf(evaluation, run)
  const hasCharts = analyses.length + scores.length + labels.length > 0
  const views = ['cases', ...(account.slices ? ['slices'] : []), ...(hasCharts ? ['charts'] : [])]
  const shown = views.find((view) => view === route.view) ?? 'cases'
  const key = keyOf(evaluation)
  return (
    <main class="workspace">
      <div class="heading">
        <div>
          <h1>
            {name} <Badge status={verdict} />
          </h1>
          <p class="soft">
            {account.passCount}
            {account.isPartial && verdict !== 'running' && '; not all of its cases ran'}
          </p>
        </div>
        {views.length > 1 && (
          <nav class="segments" aria-label="View">
            {views.map((view) => (
              <a
                href={linkWith(view === 'cases' ? { view: undefined } : { view, case: undefined })}
                aria-current={view === shown}
              >
                {capitalized(view)}
              </a>
            ))}
          </nav>
        )}
      </div>
      <Figures tiles={tilesOf(evaluation)} />
      {verdict !== 'running' && (
        <>
          <div class="lines causes">
            {account.causes.map((statement, cause) => (
              <StatementLine statement={statement} evaluation={key} cause={cause} />
            ))}
          </div>
          <div class="lines notes">
            {[...account.leftOut, ...account.notes].map((statement) => (
              <StatementLine statement={statement} evaluation={key} />
            ))}
          </div>
        </>
      )}
      {shown === 'cases' && <CaseBrowser {...props} />}
      {shown === 'slices' && <Slices evaluation={evaluation} />}
      {shown === 'charts' && <Charts evaluation={evaluation} />}
    </main>
  )
}
