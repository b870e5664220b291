import { createRequire } from 'node:module'

/** `require` is much the quicker way through the module hooks. */
export function loadSdk(name: 'openai' | '@anthropic-ai/sdk'): Promise<unknown> {
  return Promise.resolve(createRequire(import.meta.url)(name))
}
