import type { Context } from 'aws-lambda'
import { connectDeps } from '../aws/connect-deps.ts'
import { deadlineOf } from '../aws/deadline.ts'
import { readEnvironment } from '../aws/environment.ts'
import { createTaskHandler } from './handler.ts'

const handleTask = createTaskHandler(await connectDeps(readEnvironment(process.env)))

export const handler = (task: unknown, context: Context) =>
  handleTask(task, { deadlineMs: deadlineOf(context) })
