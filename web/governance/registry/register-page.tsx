import './registry.css'
import { Redirect, useParams } from 'wouter'
import { EntryKind } from '../../../lib/tools/schema.ts'
import { Page } from '../../ui/index.ts'
import { RegisterApi } from './api/register-api.tsx'
import { RegisterCommand } from './command/register-command.tsx'
import { kinds } from './kinds.ts'
import { RegisterServer } from './server/register-server.tsx'

const forms = { openapi: RegisterApi, mcp: RegisterServer, command: RegisterCommand }

export function RegisterPage() {
  const kind = EntryKind.safeParse(useParams().kind).data
  if (!kind) return <Redirect to="/governance" replace />
  const KindForm = forms[kind]
  return (
    <Page
      title={`Register ${kinds[kind].article}`}
      description={kinds[kind].explanation}
      back={{ href: '/governance', label: 'Tool registry' }}
    >
      <KindForm />
    </Page>
  )
}
