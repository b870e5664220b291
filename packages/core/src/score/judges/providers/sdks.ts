import { createRequire } from 'node:module'
import type * as Anthropic from '@anthropic-ai/sdk'
import type * as OpenAI from 'openai'

// `require` is much the quicker way through the module hooks.
const load = <Sdk>(name: string): Promise<Sdk> => Promise.resolve(createRequire(import.meta.url)(name) as Sdk)

export const openAISdk = (): Promise<typeof OpenAI> => load('openai')
export const anthropicSdk = (): Promise<typeof Anthropic> => load('@anthropic-ai/sdk')
