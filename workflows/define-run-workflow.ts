import { Duration } from 'aws-cdk-lib'
import type { IFunction } from 'aws-cdk-lib/aws-lambda'
import * as sfn from 'aws-cdk-lib/aws-stepfunctions'
import { LambdaInvoke } from 'aws-cdk-lib/aws-stepfunctions-tasks'
import type { Construct } from 'constructs'
import type { Task } from '../functions/tasks/schema.ts'
import type { Progress } from '../lib/runs/progress.ts'
import { withRetries } from './with-retries.ts'

/** A minute more than a Lambda can run, so that no task is given up while it still works. */
const taskTimeout = sfn.Timeout.duration(Duration.minutes(16))
const leaseWait = sfn.WaitTime.duration(Duration.seconds(3))
const childrenStartedAtOnce = 10

/** A task's fields, each filled from a path. */
function payload<Name extends Task['task']>(
  task: Name,
  fields: Record<Exclude<keyof Extract<Task, { task: Name }>, 'task'>, unknown>,
) {
  return sfn.TaskInput.fromObject({ task, ...fields })
}

const nextIs = (next: Progress['next']) => sfn.Condition.stringEquals('$.next', next)

/**
 * Carries one generation of a run, from an `Execution` as input. The state between steps is the
 * latest `Progress`. A task that keeps failing ends the execution; word of that fails the run.
 */
export function defineRunWorkflow(scope: Construct, tasksFunction: IFunction): sfn.IChainable {
  const lambda = { lambdaFunction: tasksFunction, retryOnServiceExceptions: false }
  const execution = sfn.JsonPath.executionInput

  const advance = withRetries(
    new LambdaInvoke(scope, 'Advance', {
      ...lambda,
      payload: payload('advance', { execution }),
      payloadResponseOnly: true,
      taskTimeout,
    }),
  )

  const startChild = withRetries(
    new LambdaInvoke(scope, 'StartChild', {
      ...lambda,
      payload: payload('start', { execution: sfn.JsonPath.entirePayload }),
      payloadResponseOnly: true,
      resultPath: sfn.JsonPath.DISCARD,
      taskTimeout,
    }),
  )

  const startChildren = new sfn.Map(scope, 'StartChildren', {
    itemsPath: '$.children',
    maxConcurrency: childrenStartedAtOnce,
    resultPath: sfn.JsonPath.DISCARD,
  }).itemProcessor(startChild)

  const park = withRetries(
    new LambdaInvoke(scope, 'Park', {
      ...lambda,
      integrationPattern: sfn.IntegrationPattern.WAIT_FOR_TASK_TOKEN,
      payload: payload('park', {
        execution,
        signalCount: sfn.JsonPath.numberAt('$.signalCount'),
        taskToken: sfn.JsonPath.taskToken,
      }),
      taskTimeout: sfn.Timeout.at('$.timeoutSeconds'),
    }),
  ).addCatch(advance, { errors: [sfn.Errors.TIMEOUT] })

  const waitForLease = new sfn.Wait(scope, 'WaitForLease', { time: leaseWait })

  return advance.next(
    new sfn.Choice(scope, 'WhatNext')
      .when(nextIs('exit'), new sfn.Succeed(scope, 'Exit'))
      .when(nextIs('advance'), advance)
      .when(nextIs('retry'), waitForLease.next(advance))
      .when(nextIs('park'), startChildren.next(park).next(advance)),
  )
}
