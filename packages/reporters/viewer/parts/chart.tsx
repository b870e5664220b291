import {
  BarController,
  BarElement,
  CategoryScale,
  Chart as ChartJs,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
  type ChartConfiguration,
} from 'chart.js'
import type { VNode } from 'preact'
import { useEffect, useRef } from 'preact/hooks'

ChartJs.register(
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
)

const SERIES_COLORS = ['#4f7cf0', '#e0862b', '#2fa37f', '#b65fd1', '#d9536f', '#8a94a6']

export function seriesColor(index: number): { borderColor?: string; backgroundColor?: string } {
  const color = SERIES_COLORS[index % SERIES_COLORS.length]
  return { borderColor: color, backgroundColor: color }
}

interface ChartProps {
  title: string
  note?: string
  /** It is drawn again when `source` changes. */
  source: unknown
  configure: () => ChartConfiguration
}

export function Chart({ title, note, source, configure }: ChartProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null)
  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement
    const scheme = matchMedia('(prefers-color-scheme: dark)')
    let chart: ChartJs | undefined
    // A canvas does not follow the style sheet, so it takes its colours from there each time.
    function draw(): void {
      const { color, borderColor, fontFamily } = getComputedStyle(element)
      const { options, ...config } = configure()
      for (const scale of Object.values(options?.scales ?? {})) {
        Object.assign(scale ?? {}, {
          ticks: { color, ...scale?.ticks },
          grid: { color: borderColor, ...scale?.grid },
          border: { display: false },
        })
      }
      Object.assign(ChartJs.defaults, { color, font: { ...ChartJs.defaults.font, family: fontFamily } })
      const legend = {
        display: config.data.datasets.length > 1,
        position: 'bottom',
        labels: { color, boxWidth: 18, boxHeight: 0 },
      } as const
      chart?.destroy()
      chart = new ChartJs(element, {
        ...config,
        options: {
          animation: false,
          maintainAspectRatio: false,
          ...options,
          plugins: { legend, ...options?.plugins },
        },
      })
    }
    draw()
    addEventListener('themechange', draw)
    scheme.addEventListener('change', draw)
    return () => {
      removeEventListener('themechange', draw)
      scheme.removeEventListener('change', draw)
      chart?.destroy()
    }
  }, [source])
  return (
    <figure class="card chart">
      <figcaption>
        <bdi>{title}</bdi> <span class="soft">{note}</span>
      </figcaption>
      <div>
        <canvas ref={canvas} role="img" aria-label={`Chart: ${title}`} />
      </div>
    </figure>
  )
}
