import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { api } from '../api/index.ts'
import { Button, Card, CentredPage, Form, TextField } from '../ui/index.ts'

/** People paste the whole chat address, or type the name with capitals and spaces. */
function slugIn(text: string) {
  const slug = /\/t\/([^/?#\s]+)/.exec(text)?.[1] ?? text
  return slug.trim().toLowerCase().replace(/\s+/g, '-')
}

export function HomePage() {
  const [text, setText] = useState('')
  const find = useMutation({
    mutationFn: () => api('GET /api/sites/:slug', { params: { slug: slugIn(text) } }),
    onSuccess: ({ slug }) => location.assign(`/t/${slug}`),
  })

  return (
    <CentredPage title="Find your organisation" description="Each has an address of its own.">
      <Card>
        <Form onSubmit={find.mutate} error={find.error}>
          <TextField
            name="slug"
            label="Organisation"
            hint={`The end of its address: ${location.host}/t/${slugIn(text) || '…'}`}
            value={text}
            onChange={setText}
            required
            pattern=".*\w.*"
            autoCapitalize="none"
            autoFocus
          />
          <Button type="submit" variant="primary" busy={find.isPending}>
            Continue
          </Button>
        </Form>
      </Card>
      <a href="/operator" className="small centred-link">
        Operator’s console
      </a>
    </CentredPage>
  )
}
