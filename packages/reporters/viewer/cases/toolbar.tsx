import { groupDigits } from '@evals/core/portable'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { PageEvaluation } from '../../src/html/page-data'
import { adjust, linkWith, type Route } from '../route'
import { FILTERS, labelsOf } from './select-cases'

const MAX_CHOICES = 200

function Choice({
  name,
  route,
  options,
}: {
  name: 'tag' | 'label' | 'sort'
  route: Route
  options: [value: string, text: string][]
}): VNode | null {
  if (options.length < 2) return null
  return (
    <select
      aria-label={name}
      value={route[name] ?? ''}
      onChange={({ currentTarget }) => adjust({ [name]: currentTarget.value })}
    >
      {options.map(([value, text]) => (
        <option value={value}>{text}</option>
      ))}
    </select>
  )
}

export function Toolbar({
  evaluation: { cases, summary },
  route,
}: {
  evaluation: PageEvaluation
  route: Route
}): VNode {
  const { counts, tags, labels } = useMemo(() => {
    const choices = (values: string[]): [string, string][] =>
      [...new Set(values)]
        .sort()
        .slice(0, MAX_CHOICES)
        .map((value) => [value, value])
    return {
      counts: Object.entries(FILTERS).map(([name, test]) => [name, cases.filter(test).length] as const),
      tags: choices(cases.flatMap((each) => each.tags ?? [])),
      labels: choices(cases.flatMap(labelsOf)),
    }
  }, [cases])
  const byScore = Object.keys(summary.scores).flatMap((name): [string, string][] => [
    [`score:${name}`, `Lowest ${name}`],
    [`-score:${name}`, `Highest ${name}`],
  ])
  return (
    <div class="toolbar">
      <nav class="segments" aria-label="Filter">
        {[
          ['', cases.length] as const,
          ...counts.filter(([name, count]) => count > 0 || name === route.show),
        ].map(([name, count]) => (
          <a href={linkWith({ show: name, case: undefined })} aria-current={(route.show ?? '') === name}>
            {name.replace(/^./, (first) => first.toUpperCase()) || 'All'}{' '}
            <span class="soft">{groupDigits(count)}</span>
          </a>
        ))}
      </nav>
      <input
        id="search"
        type="search"
        aria-label="Search"
        placeholder="Search  ( / )"
        value={route.search ?? ''}
        onInput={({ currentTarget }) => adjust({ search: currentTarget.value })}
      />
      <Choice name="tag" route={route} options={[['', 'Any tag'], ...tags]} />
      <Choice name="label" route={route} options={[['', 'Any label'], ...labels]} />
      <Choice
        name="sort"
        route={route}
        options={[
          ['', 'Dataset order'],
          ['status', 'Worst first'],
          ['name', 'By name'],
          ['-duration', 'Slowest first'],
          ...byScore,
        ]}
      />
    </div>
  )
}
