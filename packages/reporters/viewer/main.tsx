import { render } from 'preact'
import { createSource } from '../src/html/create-source'
import type { EmbeddedRun, RunSource } from '../src/html/source'
import './styles/base.css'
import './styles/tones.css'
import './styles/run.css'
import './styles/cases.css'
import './styles/trial.css'
import { restoreTheme } from './parts/theme'
import { RunPage } from './run/run-page'
import { Served } from './served/served'

function sourceOf({ overview, tables }: EmbeddedRun): RunSource {
  return createSource({
    overview,
    tables: tables.map(({ entries, cases }) => ({ entries, read: (index) => cases[index] })),
  })
}

const run = JSON.parse(document.getElementById('data')?.textContent ?? 'null') as EmbeddedRun | null
restoreTheme()
render(run ? <RunPage source={sourceOf(run)} /> : <Served />, document.getElementById('app') as HTMLElement)
