import { basename, join, resolve } from 'node:path'
import { sha256 } from '../../../lib/kernel/index.ts'

export type Download = { path: string; url: URL; headers: Record<string, string> }

/** Where a model's file is, or will be once it is downloaded. */
export type ModelSource = Download | { path: string }

const hubFile = /^hf:(?<repository>[\w.-]+\/[\w.-]+)\/(?<file>[^#?]+\.gguf)$/

function hubDownload(name: string, env: NodeJS.ProcessEnv): Omit<Download, 'path'> {
  const parts = hubFile.exec(name)?.groups
  if (!parts) throw new Error(`${name} does not name a file. Write hf:owner/repository/file.gguf.`)
  const hub = (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '')
  return {
    url: new URL(`${hub}/${parts.repository}/resolve/main/${parts.file}`),
    headers: env.HF_TOKEN ? { authorization: `Bearer ${env.HF_TOKEN}` } : {},
  }
}

export function toModelSource(
  name: string,
  settings: { dataFolder: string; env: NodeJS.ProcessEnv },
): ModelSource {
  if (!/^(hf:|https?:\/\/)/.test(name)) return { path: resolve(name) }

  const { url, headers } = name.startsWith('hf:')
    ? hubDownload(name, settings.env)
    : { url: new URL(name), headers: {} }
  // The hash keeps apart files of one name from different places.
  const fileName = `${sha256(name).slice(0, 8)}-${basename(url.pathname).replace(/[^\w.-]/g, '_')}`
  return { url, headers, path: join(settings.dataFolder, 'models', fileName) }
}
