import type { VNode } from 'preact'
import { useEffect, useMemo } from 'preact/hooks'
import type { PageCase, PageEvaluation } from '../../src/html/page-data'
import { adjust, type Route } from '../route'
import { CaseList } from './case-list'
import { CaseView } from './case-view'
import { selectCases } from './select-cases'
import { Toolbar } from './toolbar'

/** One variant of the evaluation that is shown, that one included. */
export interface Sibling {
  name: string
  evaluation: PageEvaluation
  cases: Map<string, PageCase>
}

const STEPS: Record<string, number> = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 }

export function CaseBrowser({
  evaluation,
  siblings,
  route,
}: {
  evaluation: PageEvaluation
  siblings: Sibling[]
  route: Route
}): VNode {
  const { show, search, tag, label, sort } = route
  const cases = useMemo(
    () => selectCases(evaluation.cases, route),
    [evaluation, show, search, tag, label, sort],
  )
  const open = evaluation.cases.find(({ id }) => id === route.case)
  const position = open ? cases.indexOf(open) : -1

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const target = event.target as HTMLElement
      if (event.ctrlKey || event.metaKey || event.altKey) return
      if (target.matches('input, select')) return void (event.key === 'Escape' && target.blur())
      // In the case view the arrows scroll it.
      const step =
        event.key.startsWith('Arrow') && target.closest('.case-view') ? undefined : STEPS[event.key]
      if (step) adjust({ case: (cases[position + step] ?? open)?.id })
      else if (event.key === 'Escape') adjust({ case: undefined })
      else if (event.key === '/') document.getElementById('search')?.focus()
      else return
      event.preventDefault()
    }
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [cases, open])

  return (
    <>
      <Toolbar evaluation={evaluation} route={route} />
      <div class={`split ${open ? 'open' : ''}`}>
        <CaseList cases={cases} evaluation={evaluation} siblings={siblings} position={position} />
        {open && <CaseView key={open.id} testCase={open} evaluation={evaluation} siblings={siblings} />}
      </div>
    </>
  )
}
