import { useEffect, useState } from 'preact/hooks'

/** All that the page shows is in the address, so that any view can be shared. */
export interface Route {
  run?: string
  against?: string
  view?: string
  evaluation?: string
  case?: string
  show?: string
  search?: string
  tag?: string
  label?: string
  sort?: string
}

function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)))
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

/** The same view with these changes. */
export function linkWith(changes: Route): string {
  return linkTo({ ...currentRoute(), ...changes })
}

/** Another part of the same run, with no filter carried over. */
export function linkInRun(route: Route): string {
  const { run, against } = currentRoute()
  return linkTo({ run, against, ...route })
}

/** For typing and stepping, which should not fill the browser's history. */
export function adjust(changes: Route): void {
  history.replaceState(null, '', linkWith(changes))
  dispatchEvent(new Event('hashchange'))
}

export function keyOf({ file, name }: { file: string; name: string }): string {
  return `${file} > ${name}`
}
