import type * as Anthropic from '@anthropic-ai/sdk'
import type * as OpenAI from 'openai'
import { currentStep } from '../../../observe/step'
import { loadSdk } from './load-sdk'

const load: typeof loadSdk = (name) => (currentStep()?.options.context.loadSdk ?? loadSdk)(name)

export const openAISdk = (): Promise<typeof OpenAI> => load('openai') as Promise<typeof OpenAI>
export const anthropicSdk = (): Promise<typeof Anthropic> =>
  load('@anthropic-ai/sdk') as Promise<typeof Anthropic>
