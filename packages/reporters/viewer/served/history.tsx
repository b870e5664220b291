import { percent, plural } from '@evals/core/portable'
import type { ChartConfiguration } from 'chart.js'
import type { VNode } from 'preact'
import type { RunListing } from '../../src/html/page-data'
import { Chart, seriesColor } from '../parts/chart'
import { Badge, formatTime } from '../parts/frame'
import { keyOf, linkTo } from '../route'

type Point = RunListing['evaluations'][number] & { run: RunListing }

export function History({ runs }: { runs: RunListing[] }): VNode {
  // A run of only some cases would show as a jump that never happened.
  const points = runs
    .toReversed()
    .flatMap((run) => run.evaluations.flatMap((each) => (each.partial ? [] : { ...each, run })))
  const keys = [
    ...new Set(runs.flatMap(({ evaluations }) => evaluations.filter(({ partial }) => !partial).map(keyOf))),
  ]
  return (
    <main class="page">
      <h1>History</h1>
      <div class="grid">
        {keys.map((key) => {
          const own = points.filter((point) => keyOf(point) === key)
          return (
            <Chart
              key={key}
              title={own[0]?.name ?? ''}
              note={own[0]?.file}
              source={runs}
              configure={() => historyChart(own)}
            />
          )
        })}
      </div>
      <h2>Runs</h2>
      <div class="card flush">
        {runs.map(({ id, startedAt, commit, status, evaluations }, index) => {
          const [only] = evaluations.length === 1 ? evaluations : []
          const previous = runs[index + 1]
          return (
            <div class="run-row" key={id}>
              <Badge status={status} />
              <a href={linkTo({ run: id })}>{formatTime(startedAt)}</a>
              <span class="soft code">{commit?.slice(0, 7)}</span>
              <span class="soft about">
                {only
                  ? `${only.name}${only.passRate === null ? '' : `, ${percent(only.passRate)}`}`
                  : plural(evaluations.length, 'evaluation')}
                {evaluations.some(({ partial }) => partial) && ' (some cases)'}
              </span>
              {previous && <a href={linkTo({ run: id, against: previous.id })}>Compare with previous</a>}
            </div>
          )
        })}
      </div>
    </main>
  )
}

function historyChart(points: Point[]): ChartConfiguration {
  const scores = [...new Set(points.flatMap((point) => Object.keys(point.scores)))]
  const series = [
    { label: 'Pass rate', data: points.map(({ passRate }) => passRate) },
    ...scores.map((label) => ({ label, data: points.map((point) => point.scores[label] ?? null) })),
  ].filter(({ data }) => data.some((value) => value !== null))
  const isShare = (data: (number | null)[]): boolean =>
    data.every((value) => Math.abs((value ?? 0) - 0.5) <= 0.5)
  const timeOf = ({ startedAt }: RunListing): string =>
    new Date(startedAt).toLocaleTimeString(undefined, { timeStyle: 'short' })
  return {
    type: 'line',
    data: {
      labels: points.map(({ run }) => run.commit?.slice(0, 7) ?? timeOf(run)),
      datasets: series.map((each, index) => ({
        ...each,
        borderWidth: 2,
        clip: false,
        yAxisID: isShare(each.data) ? 'y' : 'other',
        ...seriesColor(index),
      })),
    },
    options: {
      interaction: { mode: 'index', intersect: false },
      onClick(_, [hit]) {
        const point = points[hit?.index ?? -1]
        if (point) location.hash = linkTo({ run: point.run.id, evaluation: keyOf(point) })
      },
      plugins: {
        legend: { position: 'bottom', labels: { boxWidth: 18, boxHeight: 0 } },
        tooltip: {
          callbacks: {
            afterTitle: ([item]) => formatTime(points[item?.dataIndex ?? 0]?.run.startedAt ?? ''),
          },
        },
      },
      scales: {
        x: { offset: true, grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 16 } },
        y: { display: 'auto', min: 0, max: 1, ticks: { stepSize: 0.2 } },
        other: { display: 'auto', position: 'right', grid: { display: false } },
      },
    },
  }
}
