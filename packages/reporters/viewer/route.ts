import { useEffect, useState } from 'preact/hooks'
import type { Selection } from '../src/html/source'

export { keyOf } from '../src/html/source'

/** All that the page shows is in the address, so that any view can be shared. */
export interface Route extends Selection {
  run?: string
  against?: string
  view?: string
  evaluation?: string
  case?: string
  trial?: string
}

const SELECTION_KEYS = ['show', 'search', 'tag', 'slice', 'label', 'cause', 'sort', 'versus', 'by'] as const
/** The other keys say which run is shown. */
const WITHIN_RUN = [...SELECTION_KEYS, 'view', 'evaluation', 'case', 'trial']

export function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)))
}

export function selectionOf(route: Route): Selection {
  return Object.fromEntries(SELECTION_KEYS.flatMap((key) => (route[key] ? [[key, route[key]]] : [])))
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute)
  useEffect(() => {
    const update = (): void => setRoute(currentRoute())
    addEventListener('hashchange', update)
    update()
    return () => removeEventListener('hashchange', update)
  }, [])
  return route
}

export function linkTo(route: Route): string {
  return `#${new URLSearchParams(Object.entries({ ...route }).filter((entry): entry is [string, string] => !!entry[1])).toString()}`
}

/** The same view with these changes. Another case does not open on this one's trial. */
export function linkWith(changes: Route): string {
  return linkTo({ ...currentRoute(), ...('case' in changes && { trial: undefined }), ...changes })
}

/** Another part of the same run, with no filter carried over. */
export function linkInRun(route: Route): string {
  const kept = Object.entries(currentRoute()).filter(([key]) => !WITHIN_RUN.includes(key))
  return linkTo({ ...Object.fromEntries(kept), ...route })
}

/** For typing and stepping, which should not fill the browser's history. */
export function adjust(changes: Route): void {
  history.replaceState(null, '', linkWith(changes))
  dispatchEvent(new Event('hashchange'))
}

/** A move that Back undoes. */
export function go(changes: Route): void {
  history.pushState(null, '', linkWith(changes))
  dispatchEvent(new Event('hashchange'))
}
