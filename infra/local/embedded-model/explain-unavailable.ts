const waysOut = `
To use Amazon Bedrock, sign in to AWS and save this as models.json:
  [{ "id": "nova", "provider": "bedrock", "model": "us.amazon.nova-lite-v1:0" }]

To use Ollama, run "ollama pull qwen3:4b-instruct" and save this as models.json:
  [{ "id": "qwen", "provider": "openai", "model": "qwen3:4b-instruct",
     "baseUrl": "http://127.0.0.1:11434/v1", "contextTokens": 4096,
     "price": { "input": "1", "output": "5" } }]

Then start again with:
  RETINUE_MODELS=models.json npm start

To use a GGUF file that you already have:
  RETINUE_EMBEDDED_MODEL=/path/to/model.gguf npm start`

/** `fetch` keeps the real reason in the cause of a bare "fetch failed". */
function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  return (error.cause instanceof Error && reasonOf(error.cause)) || error.message
}

export function explainUnavailable(step: 'downloaded' | 'loaded', error: unknown): string {
  const reason = reasonOf(error).trim().replace(/\.$/, '')
  return `The embedded model could not be ${step}: ${reason}.\n${waysOut}`
}
