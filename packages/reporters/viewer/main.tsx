import { render } from 'preact'
import type { PageData } from '../src/html/page-data'
import { Served } from './served/served'
import { RunPage } from './run/run-page'
import './styles/base.css'
import './styles/run.css'
import './styles/cases.css'

const data = JSON.parse(document.getElementById('data')?.textContent ?? 'null') as PageData | null
render(data ? <RunPage data={data} /> : <Served />, document.getElementById('app') as HTMLElement)
