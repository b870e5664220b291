import { useEffect, useMemo, useRef, useState } from 'preact/hooks'

interface Answer<Value> {
  value?: Value
  error?: string
  /** `value` answers an earlier question. */
  isStale: boolean
}

/**
 * Asks again when `inputs` change, one question at a time, since a large run may change faster than it can be read.
 * It keeps the last answer meanwhile, so that nothing blinks.
 */
export function useAnswer<Value>(ask: () => Promise<Value>, inputs: unknown[]): Answer<Value> {
  const question = useMemo(() => ask, inputs)
  const [answer, setAnswer] = useState<{ value?: Value; error?: string; to?: unknown }>({})
  const wanted = useRef<unknown>(undefined)
  const queue = useRef(Promise.resolve())
  useEffect(() => {
    wanted.current = question
    queue.current = queue.current.then(async () => {
      if (wanted.current !== question) return
      try {
        setAnswer({ value: await question(), to: question })
      } catch (error) {
        setAnswer((last) => ({ ...last, error: (error as Error).message }))
      }
    })
    return () => (wanted.current = undefined)
  }, [question])
  return { value: answer.value, error: answer.error, isStale: answer.to !== question }
}

/** `value`, or while it is missing the last that was not. */
export function useLast<Value>(value: Value | null | undefined, key: unknown): Value | undefined {
  const last = useRef<{ key: unknown; value: Value }>(undefined)
  if (value) last.current = { key, value }
  return last.current?.key === key ? last.current?.value : undefined
}
