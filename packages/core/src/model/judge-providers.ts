import { getOwn } from '../base/values/records'

/** Where a provider is, and how it differs from the API that it speaks. */
export interface Provider {
  api: 'chat' | 'responses' | 'messages'
  /** The first that is set holds the key. */
  keyVariables: readonly string[]
  /** It wins over `baseURL`. */
  urlVariable: string
  /** Absent for OpenAI and Anthropic, whose SDKs know it, and where each account has its own. */
  baseURL?: string | ((apiKey: string) => string | undefined)
  /** Added to the base URL, unless that ends in it or in `/v1`. */
  path?: string
  /** The SDK's maker, which may be sent the headers that the SDK takes from the environment. */
  ownsSdk?: true
  needsNoKey?: true
  /** It takes `json_object`, and refuses `json_schema`. */
  refusesSchema?: true
  /** Its name for `max_tokens`. */
  maxTokens?: string
  /** Those of Pydantic's settings that it has no counterpart of. */
  lacks?: readonly string[]
}

const PENALTIES = ['presence_penalty', 'frequency_penalty', 'logit_bias']

const openai = {
  api: 'chat',
  keyVariables: ['OPENAI_API_KEY'],
  urlVariable: 'OPENAI_BASE_URL',
  ownsSdk: true,
} as const
const chat = { api: 'chat', maxTokens: 'max_completion_tokens', lacks: ['top_k'] } as const
const responses = {
  api: 'responses',
  maxTokens: 'max_output_tokens',
  lacks: ['top_k', 'seed', 'stop_sequences', ...PENALTIES],
} as const
const messages = { api: 'messages', lacks: ['seed', ...PENALTIES] } as const
const google = {
  api: 'chat',
  keyVariables: ['GOOGLE_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY', 'GEMINI_API_KEY'],
  urlVariable: 'GEMINI_BASE_URL',
  baseURL: 'https://generativelanguage.googleapis.com/v1beta/openai',
  lacks: ['top_k', 'seed', ...PENALTIES],
} as const
const gateway = {
  keyVariables: ['PYDANTIC_AI_GATEWAY_API_KEY'],
  urlVariable: 'PYDANTIC_AI_GATEWAY_BASE_URL',
  baseURL(apiKey: string): string | undefined {
    const region = /^pylf_v\d+_([a-z]+)_/.exec(apiKey)?.[1]
    return region && `https://gateway-${region}.pydantic.dev/proxy`
  },
  path: '/openai',
}

/** By what comes before the colon in a model's name. The names are Pydantic AI's. */
export const PROVIDERS = {
  openai,
  'openai-chat': { ...openai, ...chat },
  'openai-responses': { ...openai, ...responses },
  anthropic: {
    ...messages,
    keyVariables: ['ANTHROPIC_API_KEY'],
    urlVariable: 'ANTHROPIC_BASE_URL',
    ownsSdk: true,
  },
  google,
  'google-gla': google,
  openrouter: {
    api: 'chat',
    keyVariables: ['OPENROUTER_API_KEY'],
    urlVariable: 'OPENROUTER_BASE_URL',
    baseURL: 'https://openrouter.ai/api/v1',
  },
  deepseek: {
    api: 'chat',
    keyVariables: ['DEEPSEEK_API_KEY'],
    urlVariable: 'DEEPSEEK_BASE_URL',
    baseURL: 'https://api.deepseek.com',
    refusesSchema: true,
    lacks: ['top_k'],
  },
  azure: {
    ...chat,
    keyVariables: ['AZURE_OPENAI_API_KEY'],
    urlVariable: 'AZURE_OPENAI_ENDPOINT',
    path: '/openai/v1',
  },
  ollama: {
    api: 'chat',
    keyVariables: ['OLLAMA_API_KEY'],
    urlVariable: 'OLLAMA_BASE_URL',
    baseURL: 'http://localhost:11434',
    path: '/v1',
    needsNoKey: true,
  },
  'gateway/openai': { ...gateway, ...responses },
  'gateway/openai-responses': { ...gateway, ...responses },
  'gateway/responses': { ...gateway, ...responses },
  'gateway/openai-chat': { ...gateway, ...chat },
  'gateway/chat': { ...gateway, ...chat },
  'gateway/anthropic': { ...gateway, ...messages, path: '/anthropic' },
} satisfies Record<string, Provider>

export function providerOf(modelName: string): Provider | undefined {
  return getOwn<Provider>(PROVIDERS, modelName.slice(0, modelName.indexOf(':')))
}
