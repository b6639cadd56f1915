import { type ComponentProps, useId } from 'react'
import { useAll } from '../../api/index.ts'
import { TextField } from '../../ui/index.ts'

const mostSuggested = 50

/** Suggests the tenant's tools as one types and, for a pattern, each entry's wildcard. */
export function ToolNameField(props: ComponentProps<typeof TextField> & { isPattern?: boolean }) {
  const { isPattern, ...field } = props
  const listId = useId()
  const groups = useAll('GET /api/tools').data ?? []
  const wildcards = groups.flatMap(({ wildcard, name }) =>
    wildcard ? { name: wildcard, title: `All of ${name}` } : [],
  )
  const options = [
    ...(isPattern ? [{ name: '*', title: 'Every tool' }, ...wildcards] : []),
    ...groups.flatMap(({ tools }) => tools),
  ]
  const typed = field.value.toLowerCase()
  const found = options.filter(({ name, title }) =>
    `${name} ${title}`.toLowerCase().includes(typed),
  )

  return (
    <>
      <TextField list={listId} spellCheck={false} autoCapitalize="none" {...field} />
      <datalist id={listId}>
        {found.slice(0, mostSuggested).map(({ name, title }) => (
          <option key={name} value={name} label={title} />
        ))}
      </datalist>
    </>
  )
}
