import { percent, plural } from '@evals/core/portable'
import type { ChartConfiguration } from 'chart.js'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { EvaluationHistory, Fall, HistoryPoint } from '../../src/html/served'
import { formatNumber } from '../../src/text/numbers'
import { Chart, seriesColor } from '../parts/chart'
import { formatTime } from '../parts/wording'
import { keyOf, linkTo } from '../route'
import { pointLabel, PointLink, shortCommit, Where } from './source-label'

const ERROR_COLOR = '#d9363e'

export function EvaluationHistoryCard({
  history,
  showMore,
}: {
  history: EvaluationHistory
  showMore: () => void
}): VNode {
  const { name, file, points, falls, earlier } = history
  const [isOpen, setOpen] = useState(false)
  const evaluation = keyOf(history)
  const last = points.at(-1)
  return (
    <article class="card evaluation-history">
      <Chart
        title={name}
        note={file}
        source={JSON.stringify(points)}
        configure={() => chartOf(points, evaluation)}
      />
      {falls.map((fall) => (
        <FallSentence fall={fall} evaluation={evaluation} />
      ))}
      {last && last.errored > 0 && (
        <p class="finding errored">
          {last.errored} of {plural(last.runs, 'run')} errored at{' '}
          <PointLink point={last} to={{ evaluation }} />. Errors are left out of the pass rate here.
        </p>
      )}
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary class="soft">
          {earlier > 0
            ? `The latest ${points.length} of ${plural(points.length + earlier, 'point')}`
            : plural(points.length, 'point')}
        </summary>
        {isOpen && <Points points={points} evaluation={evaluation} />}
        {earlier > 0 && (
          <button type="button" onClick={showMore}>
            Show earlier points
          </button>
        )}
      </details>
    </article>
  )
}

function FallSentence({ fall, evaluation }: { fall: Fall; evaluation: string }): VNode {
  const { score, before, after, from, to } = fall
  const show = score === undefined ? percent : formatNumber
  return (
    <p class="finding regressed">
      <bdi>{score ?? 'The pass rate'}</bdi> {after < before ? 'fell' : 'rose'} from {show(before)} to{' '}
      {show(after)} <Where from={from} to={to} link={{ evaluation }} />.{' '}
      <a href={linkTo({ run: to.run, against: from.run, evaluation })}>Compare with {pointLabel(from)}</a>
    </p>
  )
}

/** What the chart shows, for those who cannot see or point at it. */
function Points({ points, evaluation }: { points: HistoryPoint[]; evaluation: string }): VNode {
  return (
    <ol class="points">
      {points.toReversed().map((point) => (
        <li key={point.run}>
          <PointLink point={point} to={{ evaluation }} />
          <span>{figuresOf(point).join(', ')}</span>
          <span class="soft">{detailsOf(point).join(' · ')}</span>
        </li>
      ))}
    </ol>
  )
}

function figuresOf({ passRate, scores, errored, runs }: HistoryPoint): string[] {
  return [
    ...(passRate === null ? [] : [percent(passRate)]),
    ...scores.map(({ name, mean }) => `${name} ${formatNumber(mean)}`),
    ...(errored > 0 ? [`${errored} of ${runs} errored`] : []),
  ]
}

function detailsOf({ source, saves }: HistoryPoint): string[] {
  const { subject, branch, startedAt } = source
  return [subject, branch, formatTime(startedAt), saves > 0 && `the last of ${saves + 1} saves`].flatMap(
    (each) => each || [],
  )
}

function chartOf(points: HistoryPoint[], evaluation: string): ChartConfiguration {
  const names = [...new Set(points.flatMap(({ scores }) => scores.map(({ name }) => name)))]
  const series = [
    { label: 'Pass rate', data: points.map(({ passRate }) => passRate) },
    ...names.map((label) => ({
      label,
      data: points.map(({ scores }) => scores.find(({ name }) => name === label)?.mean ?? null),
    })),
  ].filter(({ data }) => data.some((value) => value !== null))
  const isShare = (data: (number | null)[]): boolean =>
    data.every((value) => Math.abs((value ?? 0) - 0.5) <= 0.5)
  const lines = series.map((each, index) => {
    const colors = seriesColor(index)
    return {
      ...each,
      ...colors,
      borderWidth: 2,
      clip: false as const,
      spanGaps: true,
      yAxisID: isShare(each.data) ? 'y' : 'other',
      pointRadius: 4,
      pointStyle: points.map(({ carried }) => (carried ? 'rectRot' : 'circle')),
      pointBackgroundColor: points.map(({ source }) =>
        source.uncommitted?.count ? 'transparent' : colors.backgroundColor,
      ),
    }
  })
  const errors = {
    type: 'bar' as const,
    label: 'Errored',
    data: points.map(({ errored, runs }) => (errored > 0 ? errored / runs : null)),
    backgroundColor: `${ERROR_COLOR}55`,
    borderColor: ERROR_COLOR,
    maxBarThickness: 18,
    minBarLength: 3,
  }
  return {
    type: 'line',
    data: {
      labels: points.map(axisLabel),
      datasets: points.some(({ errored }) => errored > 0) ? [...lines, errors] : lines,
    },
    options: {
      interaction: { mode: 'index', intersect: false },
      layout: { padding: { top: 6 } },
      onClick(_, [hit]) {
        const point = points[hit?.index ?? -1]
        if (point) location.hash = linkTo({ run: point.run, evaluation })
      },
      plugins: {
        legend: { position: 'bottom', labels: { boxWidth: 10, boxHeight: 10 } },
        tooltip: {
          callbacks: { afterTitle: ([item]) => detailsOf(points[item?.dataIndex ?? 0] as HistoryPoint) },
        },
      },
      scales: {
        x: { offset: true, grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 8 } },
        y: { display: 'auto', min: 0, max: 1, ticks: { stepSize: 0.2 } },
        other: { display: 'auto', position: 'right', grid: { display: false } },
      },
    },
  }
}

function axisLabel({ source, carried }: HistoryPoint): string[] {
  const { commit, startedAt, uncommitted } = source
  const time = new Date(startedAt)
  const lines = commit
    ? [shortCommit(commit), uncommitted?.count && '+ edits']
    : [
        time.toLocaleDateString(undefined, { month: 'short', day: 'numeric' }),
        time.toLocaleTimeString(undefined, { timeStyle: 'short' }),
      ]
  return [...lines, carried].flatMap((line) => line || [])
}
