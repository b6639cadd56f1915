// The program of a reader process: it is sent files, and answers each with what it holds.
import { RetinueError } from '../../lib/kernel/index.ts'
// It is not in the index, so that no other bundle reads the parsers, nor this one the table's client.
import { extract } from '../../lib/knowledge/extraction/extract.ts'
import { startWatchdog } from '../processes/watchdog.ts'
import type { ReaderReply } from './reader-processes.ts'

async function read(file: { name: string; bytes: Uint8Array }): Promise<ReaderReply> {
  try {
    return { extraction: await extract(file) }
  } catch (error) {
    if (error instanceof RetinueError) return { code: error.code, detail: error.message }
    return { fault: error }
  }
}

startWatchdog(Number(process.argv[2]))
process.on('message', async (file: Parameters<typeof read>[0]) => process.send?.(await read(file)))
