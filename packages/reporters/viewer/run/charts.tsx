import type { Analysis, Bin, LinePlotAnalysis } from '@evals/core'
import type { VNode } from 'preact'
import type { EvaluationOverview } from '../../src/html/source'
import { formatFloat, formatNumber } from '../../src/text/numbers'
import { Chart, seriesColor } from '../parts/chart'
import { Confusion, LabelCounts, Values } from './analysis-tables'

export function Charts({
  evaluation: { scores, labels, summary, analyses = [] },
}: {
  evaluation: EvaluationOverview
}): VNode {
  return (
    <div class="charts">
      <div class="tiles">
        {analyses.map(
          (each) =>
            each.type === 'scalar' && (
              <div class="card">
                <div class="soft">{each.title}</div>
                <span class="figure">
                  {each.value === null ? 'Undefined' : formatNumber(each.value)}
                </span>{' '}
                {each.unit} <span class="soft">{each.description}</span>
              </div>
            ),
        )}
      </div>
      <div class="grid">
        {scores.map(({ name, bins }) => (
          <Histogram name={name} bins={bins} mean={summary.scores[name]?.mean ?? 0} />
        ))}
        {labels.map((label) => (
          <LabelCounts {...label} />
        ))}
        {analyses.map(drawAnalysis)}
      </div>
    </div>
  )
}

function drawAnalysis(analysis: Analysis): VNode | undefined {
  if (analysis.type === 'table') return <Values {...analysis} />
  if (analysis.type === 'confusion_matrix') return <Confusion {...analysis} />
  if (analysis.type === 'line_plot') return <Lines plot={analysis} source={analysis} />
  if (analysis.type === 'scalar') return undefined
  const curves = analysis.curves.map(({ name, points }) => ({
    name,
    points: points.map(({ recall, precision }) => ({ x: recall, y: precision })),
  }))
  return (
    <Lines
      plot={{
        title: analysis.title,
        xLabel: 'Recall',
        yLabel: 'Precision',
        xRange: [0, 1],
        yRange: [0, 1],
        curves,
      }}
      source={analysis}
    />
  )
}

function Histogram({ name, bins, mean }: { name: string; bins: Bin[]; mean: number }): VNode {
  const short = (value: number): number => Number(value.toPrecision(3))
  const labels = bins.map(({ from, to }) =>
    from === to ? String(short(from)) : `${short(from)}–${short(to)}`,
  )
  const data = bins.map(({ count }) => count)
  return (
    <Chart
      title={name}
      note={`mean ${formatFloat(mean)}`}
      source={bins}
      configure={() => ({
        type: 'bar',
        data: {
          labels,
          datasets: [{ label: 'Cases', data, maxBarThickness: 56, borderRadius: 3, ...seriesColor(0) }],
        },
        options: {
          scales: {
            x: { grid: { display: false } },
            y: { title: { display: true, text: 'Cases' }, ticks: { precision: 0 } },
          },
        },
      })}
    />
  )
}

const STEPS = { start: 'after', middle: 'middle', end: 'before' } as const

function Lines({
  plot: { title, xLabel, yLabel, xRange, yRange, curves },
  source,
}: {
  plot: Omit<LinePlotAnalysis, 'type'>
  source: unknown
}): VNode {
  const axis = (text: string, range?: [number, number]): object => ({
    type: 'linear',
    title: { display: true, text },
    min: range?.[0],
    max: range?.[1],
  })
  const datasets = curves.map(({ name, points, style, step }, index) => ({
    label: name,
    data: points,
    borderWidth: 2,
    pointRadius: 0,
    clip: false as const,
    stepped: step ? STEPS[step] : false,
    borderDash: style === 'dashed' ? [5, 5] : [],
    ...seriesColor(style === 'dashed' ? 5 : index),
  }))
  return (
    <Chart
      title={title}
      source={source}
      configure={() => ({
        type: 'line',
        data: { datasets },
        options: {
          interaction: { mode: 'nearest', intersect: false },
          scales: { x: axis(xLabel, xRange), y: axis(yLabel, yRange) },
        },
      })}
    />
  )
}
