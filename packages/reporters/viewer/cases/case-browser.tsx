import type { VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import type { EvaluationOverview, RunOverview, RunSource } from '../../src/html/source'
import { variantsAround } from '../../src/html/variants'
import { Failure } from '../parts/error-box'
import { keyOf, selectionOf, type Route } from '../route'
import { useAnswer } from '../use-answer'
import { CaseList, type RowRange } from './case-list'
import { CaseView, type CasePanel } from './case-view'
import { Toolbar } from './toolbar'
import { useKeys } from './use-keys'

/** Rows are asked for in whole blocks, so that most scrolling needs none. */
const BLOCK = 50

export interface CaseBrowserProps {
  source: RunSource
  run: RunOverview
  evaluation: EvaluationOverview
  route: Route
  casePanel: CasePanel | undefined
}

export function CaseBrowser({ source, run, evaluation, route, casePanel }: CaseBrowserProps): VNode {
  const query = { evaluation: keyOf(evaluation), ...selectionOf(route) }
  const selection = JSON.stringify(query)
  const [inSight, setInSight] = useState<RowRange & { selection?: string }>({ first: 0, last: 0 })
  const { first, last } = inSight.selection === selection ? inSight : { first: 0, last: 0 }
  const offset = Math.floor(first / BLOCK) * BLOCK
  const limit = Math.ceil((last + 1 - offset) / BLOCK) * BLOCK
  const locate = route.case
  const {
    value: page,
    error,
    isStale,
  } = useAnswer(
    async () => ({
      ...(await source.rows({ ...query, offset, limit, locate })),
      selection,
      locate,
      isRunning: !!run.running,
    }),
    [source, selection, offset, limit, locate],
  )
  const rivals = useMemo(() => {
    const place = run.evaluations.indexOf(evaluation)
    return variantsAround(run, place).flatMap((each) => (each.evaluation === place ? [] : each.name))
  }, [run, evaluation])
  useKeys(source, query.evaluation)

  return (
    <>
      <Toolbar evaluation={evaluation} rivals={rivals} route={route} page={page} />
      {error && <Failure message={error} />}
      <div class={route.case ? 'split open' : 'split'}>
        <CaseList
          page={page}
          isBusy={isStale && !error}
          evaluation={evaluation}
          rivals={rivals}
          route={route}
          onDrawn={(rows) => setInSight({ ...rows, selection: page?.selection })}
        />
        {route.case && (
          <CaseView
            source={source}
            isRunning={!!run.running}
            evaluation={evaluation}
            id={route.case}
            trial={route.trial}
            panel={casePanel}
          />
        )}
      </div>
    </>
  )
}
