import { getOwn, groupDigits, plural, sum } from '@evals/core/portable'
import type { VNode } from 'preact'
import { CASE_MARKS } from '../../src/account/cases'
import { STATES } from '../../src/html/select-cases'
import type { EvaluationOverview, RowPage, Selection } from '../../src/html/source'
import { capitalized } from '../parts/wording'
import { adjust, linkWith, type Route } from '../route'

type Option = [value: string, text: string]

const FILTERS: Record<string, { label: string; meaning?: string }> = {
  '': { label: 'all' },
  ...Object.fromEntries(STATES.map((state) => [state, { label: state }])),
  ...CASE_MARKS,
  behind: { label: 'behind', meaning: 'The compared variant did better' },
  ahead: { label: 'ahead', meaning: 'It did better than the compared variant' },
}

const NO_FILTERS = { show: '', search: '', tag: '', slice: '', label: '', cause: '' }

interface ChoiceProps {
  name: keyof Selection
  label: string
  route: Route
  options: Option[]
  /** How many options there was no room for. */
  more?: number
}

function Choice({ name, label, route, options, more = 0 }: ChoiceProps): VNode | null {
  const chosen = route[name] ?? ''
  // Whatever an address asks for is shown, so that no filter is hidden.
  const all: Option[] = options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen]]
  if (all.length < 2) return null
  return (
    <select
      aria-label={label}
      value={chosen}
      onChange={({ currentTarget }) => adjust({ [name]: currentTarget.value })}
    >
      {all.map(([value, text]) => (
        <option value={value}>{text}</option>
      ))}
      {more > 0 && <option disabled>… and {groupDigits(more)} more: search for them</option>}
    </select>
  )
}

interface ToolbarProps {
  evaluation: EvaluationOverview
  rivals: string[]
  route: Route
  page: RowPage | undefined
}

export function Toolbar({ evaluation, rivals, route, page }: ToolbarProps): VNode {
  const { tags, labels, scores, summary, account } = evaluation
  const sorted = (values: string[]): Option[] =>
    values.sort(new Intl.Collator(undefined, { numeric: true }).compare).map((value) => [value, value])
  const otherSlices = evaluation.sliceKeys
    ? (account.slices?.rows.flatMap(({ name, isTag }) => (isTag ? [] : name)) ?? [])
    : []
  const names = scores.map(({ name }) => name)
  const [measure, ...otherMeasures] = summary.passRate === null ? names : ['pass rate', ...names]
  const show = route.show ?? ''
  const all = sum(Object.values(account.states))
  const isFiltered = Object.keys(NO_FILTERS).some((key) => route[key as keyof Selection])
  return (
    <div class="toolbar">
      <nav class="segments" aria-label="Filter">
        {Object.entries(FILTERS).map(([word, { label, meaning }]) => {
          const count = getOwn(page?.counts ?? {}, word) ?? 0
          return (
            (count > 0 || word === '' || word === show) && (
              <a
                key={word}
                href={linkWith({ show: word, case: undefined })}
                title={meaning}
                aria-current={word === show}
              >
                {capitalized(label)} <span class="soft">{page && groupDigits(count)}</span>
              </a>
            )
          )
        })}
      </nav>
      <input
        id="search"
        type="search"
        aria-label="Search"
        placeholder="Search  ( / )"
        value={route.search ?? ''}
        onInput={({ currentTarget }) => adjust({ search: currentTarget.value })}
      />
      <Choice
        name="tag"
        label="Tag"
        route={route}
        more={tags.more}
        options={[['', 'Any tag'], ...sorted(tags.values.map(([tag]) => tag))]}
      />
      <Choice
        name="slice"
        label="Slice"
        route={route}
        options={[['', 'Any slice'], ...sorted(otherSlices)]}
      />
      <Choice
        name="label"
        label="Label"
        route={route}
        more={sum(labels.map(({ more }) => more))}
        options={[
          ['', 'Any label'],
          ...sorted(labels.flatMap(({ name, values }) => values.map(([value]) => `${name}: ${value}`))),
        ]}
      />
      {rivals.length > 1 && (
        <Choice
          name="versus"
          label="Variant to compare with"
          route={route}
          options={[
            ['', 'Against the best other'],
            ...rivals.map((name): Option => [name, `Against ${name}`]),
          ]}
        />
      )}
      {rivals.length > 0 && (
        <Choice
          name="by"
          label="Compare variants by"
          route={route}
          options={[['', `By ${measure}`], ...otherMeasures.map((name): Option => [name, `By ${name}`])]}
        />
      )}
      <Choice
        name="sort"
        label="Sort"
        route={route}
        options={[
          ['', 'Dataset order'],
          ['status', 'Worst first'],
          ['name', 'By name'],
          ['-duration', 'Slowest first'],
          ...names.flatMap((name): Option[] => [
            [`score:${name}`, `Lowest ${name}`],
            [`-score:${name}`, `Highest ${name}`],
          ]),
        ]}
      />
      <p class="soft matches" role="status">
        {isFiltered && page && (
          <>
            {groupDigits(page.total)} of {plural(all, 'case')}
            {route.cause &&
              ` (${account.causes[Number(route.cause)]?.title.toLowerCase() ?? 'no such cause'})`}{' '}
            <a href={linkWith(NO_FILTERS)}>Show all</a>
          </>
        )}
      </p>
    </div>
  )
}
