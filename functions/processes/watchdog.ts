import { Worker } from 'node:worker_threads'

// As text, so that it needs no file of its own in a bundle.
const watch = `
  const { mostBytes, parentId } = require('node:worker_threads').workerData
  setInterval(() => {
    const mustEnd = process.memoryUsage.rss() > mostBytes || process.ppid !== parentId
    if (mustEnd) process.kill(process.pid, 'SIGKILL')
  }, 100)`

/**
 * Ends this process when it outgrows its memory or outlives its parent. It is a thread because a
 * parser or a script may never yield, and V8's own limit would not count buffers.
 */
export function startWatchdog(mostBytes: number): void {
  const workerData = { mostBytes, parentId: process.ppid }
  new Worker(watch, { eval: true, execArgv: [], workerData }).unref()
}
