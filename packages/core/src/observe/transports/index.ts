import { interceptHttp } from './http'
import { interceptHttp2 } from './http2'
import { watchBuiltins } from './loading'
import { Patches } from './patches'
import type { Interceptor } from './types'
import { interceptUndici, NODE_UNDICI } from './undici'

export type { Exchange, Interceptor, RequestHead } from './types'

/**
 * Shows every request of `fetch`, undici, `node:http` and `node:http2` to one interceptor, and gives the function that
 * removes every patch again. Node's `fetch` and HTTP/2 are patched only when something loads them.
 */
export function interceptRequests(interceptor: Interceptor): () => void {
  const patches = new Patches()
  const whenLoaded = watchBuiltins(patches)
  interceptHttp(interceptor, patches)
  whenLoaded(NODE_UNDICI, interceptUndici(interceptor, patches))
  whenLoaded('http2', () => interceptHttp2(interceptor, patches))
  return () => patches.remove()
}
