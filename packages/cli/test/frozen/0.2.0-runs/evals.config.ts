export default {
  cacheDir: 'recordings',
  judge: { model: 'openai:gpt-4o-mini', baseURL: 'http://127.0.0.1:47802/v1' },
}
