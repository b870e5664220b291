import type * as Anthropic from '@anthropic-ai/sdk'
import type * as OpenAI from 'openai'

// Imported by name, so that the app's bundler finds them.
export const openAISdk = (): Promise<typeof OpenAI> => import('openai')
export const anthropicSdk = (): Promise<typeof Anthropic> => import('@anthropic-ai/sdk')
