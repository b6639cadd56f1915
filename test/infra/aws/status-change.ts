/** The event that EventBridge delivers when a Standard execution ends, as AWS documents it. */
export function statusChangeOf({ stateMachineArn, name, input }, status: string) {
  const executionArn = `${stateMachineArn.replace(':stateMachine:', ':execution:')}:${name}`
  const hasError = status === 'FAILED'
  return {
    version: '0',
    id: '315c1398-40ff-a850-213b-158f73e60175',
    'detail-type': 'Step Functions Execution Status Change',
    source: 'aws.states',
    account: '123456789012',
    time: '2027-02-26T19:42:21Z',
    region: 'us-east-1',
    resources: [executionArn],
    detail: {
      executionArn,
      stateMachineArn,
      name,
      status,
      startDate: 1_803_670_941_000,
      stopDate: 1_803_670_942_000,
      input,
      inputDetails: { included: true },
      output: null,
      outputDetails: null,
      error: hasError ? 'States.DataLimitExceeded' : null,
      cause: hasError ? 'The state returned a result that is too large.' : null,
    },
  }
}
