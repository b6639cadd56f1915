import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { limits } from '../../lib/kernel/limits.ts'
import { api, isTransient } from '../api/index.ts'
import { Button, Card, CentredPage, Form, TextField } from '../ui/index.ts'

const wrongToken = 'This is not the operator’s token. Check that you copied all of it.'

async function openSession(token: string) {
  // A header cannot carry anything else.
  if (!/^[!-~]+$/.test(token)) throw new Error(wrongToken)
  const headers = { Authorization: `Bearer ${token}` }
  await api('POST /api/operator/session', { headers }).catch((cause) => {
    throw isTransient(cause) ? cause : new Error(wrongToken, { cause })
  })
}

export function OperatorSignIn() {
  const [token, setToken] = useState('')
  // Loading the page anew leaves no copy of the token in it.
  const signIn = useMutation({
    mutationFn: () => openSession(token.trim()),
    onSuccess: () => location.reload(),
  })

  return (
    <CentredPage title="Operator’s console" description="For whoever runs this deployment.">
      <Card>
        <Form onSubmit={signIn.mutate} error={signIn.error}>
          <TextField
            name="token"
            label="Operator’s token"
            type="password"
            autoComplete="current-password"
            hint={`Retinue printed it at its first start; on AWS it is in Parameter Store. You stay signed in for ${limits.operatorSessionHours} hours, and the token is not kept.`}
            value={token}
            onChange={setToken}
            required
            autoFocus
          />
          <Button type="submit" variant="primary" busy={signIn.isPending || signIn.isSuccess}>
            Sign in
          </Button>
        </Form>
      </Card>
      <a href="/" className="small centred-link">
        Find your organisation
      </a>
    </CentredPage>
  )
}
