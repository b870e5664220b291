export interface RequestHead {
  method: string
  url: URL
  /** Those of the caller, without what `fetch` or the connection adds. */
  headers: Headers
}

export interface Exchange extends RequestHead {
  body: Buffer
  /** Aborts when the client gives up. */
  signal: AbortSignal
  /**
   * Sends it to the network as the client would have (its own agent, dispatcher, proxy, TLS options). May be called
   * again, to retry. The body of the Response streams and is already decompressed.
   */
  send(): Promise<Response>
}

export interface TakeOver {
  /** The client gets this Response, streamed. A rejection is its network error. */
  answer(exchange: Exchange): Promise<Response>
}

export interface Watch {
  /** Shows the chunks of a request that passes untouched. Only `fetch` and undici give them. */
  onBody(chunk: Buffer): void
}

export interface Interceptor {
  /** Called once per outgoing request, synchronously in the async context of the code that made it. */
  inspect(head: RequestHead): TakeOver | Watch | undefined
  /** A request that is seen but cannot be taken over. Returning an Error stops it from being sent, and fails it. */
  onUnreadable(head: RequestHead): Error | undefined
}
