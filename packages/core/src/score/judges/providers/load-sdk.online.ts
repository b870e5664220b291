/** Each is imported by its name, so that the app's bundler finds it. */
export function loadSdk(name: 'openai' | '@anthropic-ai/sdk'): Promise<unknown> {
  return name === 'openai' ? import('openai') : import('@anthropic-ai/sdk')
}
