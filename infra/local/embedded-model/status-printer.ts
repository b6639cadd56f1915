import type { ModelStatus } from '../../../lib/models/index.ts'

const barCells = 24
const clearLine = '\r\x1b[K'

type Progress = Extract<ModelStatus, { state: 'downloading' }>

const megabytes = (bytes: number) => Math.floor(bytes / 1e6)

function describeProgress({ doneBytes, totalBytes }: Progress): string {
  if (totalBytes === 0) return `Downloading the model: ${megabytes(doneBytes)} MB`
  const share = Math.min(1, doneBytes / totalBytes)
  const bar = '█'.repeat(Math.floor(share * barCells)).padEnd(barCells, '░')
  const amounts = `${megabytes(doneBytes)} of ${megabytes(totalBytes)} MB`
  return `Downloading the model ${bar} ${Math.floor(share * 100)}%  ${amounts}`
}

/** Redraws one line on a terminal. Into a log, it prints a line for every tenth. */
export function createStatusPrinter(
  out: { write(text: string): unknown; isTTY?: boolean } = process.stdout,
) {
  let lastProgress: string | number | undefined
  let lastOutcome: string | undefined

  function printProgress(progress: Progress) {
    const line = describeProgress(progress)
    const tenth = progress.totalBytes && Math.floor((progress.doneBytes / progress.totalBytes) * 10)
    const mark = out.isTTY ? line : tenth
    if (mark !== lastProgress) out.write(out.isTTY ? clearLine + line : `${line}\n`)
    lastProgress = mark
  }

  return (status: ModelStatus): void => {
    if (status.state === 'downloading') {
      printProgress(status)
      return
    }
    if (out.isTTY && lastProgress !== undefined) out.write(clearLine)
    lastProgress = undefined
    if (status.state === 'loading') return

    const outcome = status.state === 'ready' ? 'The model is ready.' : `\n${status.detail}\n`
    if (outcome !== lastOutcome) out.write(`${outcome}\n`)
    lastOutcome = outcome
  }
}
