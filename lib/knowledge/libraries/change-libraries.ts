import { announce, type MainTable, transact, untilUncontended } from '../../aws/index.ts'
import { type Actor, type Clock, newId, RetinueError, requireRight } from '../../kernel/index.ts'
import { requireLibrary } from '../access.ts'
import type { CreateLibraryInput, EditLibraryInput } from '../schema.ts'
import { viewLibrary } from './read-libraries.ts'
import { type Library, putLibrary, removeLibrary, reviseLibrary } from './store.ts'

type Deps = { table: MainTable; clock: Clock }

export const libraryDeleted = 'library.deleted'

const subjectOf = ({ id, name }: Library) => ({ kind: 'library', id, name })

export async function createLibrary(deps: Deps, actor: Actor, input: CreateLibraryInput) {
  requireRight(actor, 'build')
  const createdAt = deps.clock.now()
  const empty = { documentCount: 0, sizeBytes: 0, revision: 1 }
  const library = { id: newId('lib', createdAt), ...input, ...empty, createdAt }
  await transact(
    putLibrary(deps.table, actor.tenantId, library),
    announce(deps, actor.tenantId, actor, {
      type: 'library.created',
      subject: subjectOf(library),
      details: { readers: library.readers },
    }),
  )
  return viewLibrary(actor, library)
}

export async function editLibrary(deps: Deps, actor: Actor, id: string, input: EditLibraryInput) {
  requireRight(actor, 'build')

  return untilUncontended(async () => {
    const before = await requireLibrary(deps.table, actor, id, 'change')
    const { name = before.name, readers = before.readers, revision = before.revision } = input
    if (revision !== before.revision) {
      const detail = `Someone else changed ${before.name}. Reload it first.`
      throw new RetinueError('stale_revision', detail)
    }

    const library = { ...before, name, readers, revision: revision + 1 }
    const saved = await transact(
      reviseLibrary(deps.table, actor.tenantId, library),
      announce(deps, actor.tenantId, actor, {
        type: 'library.changed',
        subject: subjectOf(library),
        details: {
          ...(name !== before.name && { previousName: before.name }),
          ...(readers !== before.readers && { readers }),
        },
      }),
    )
    return saved ? viewLibrary(actor, library) : undefined
  })
}

/** Its documents are out of reach at once. Its event has them erased. */
export async function deleteLibrary(deps: Deps, actor: Actor, id: string) {
  requireRight(actor, 'build')
  const library = await requireLibrary(deps.table, actor, id, 'change')
  await transact(
    removeLibrary(deps.table, actor.tenantId, id),
    announce(deps, actor.tenantId, actor, {
      type: libraryDeleted,
      subject: subjectOf(library),
      details: { documents: library.documentCount },
    }),
  )
  return { id }
}
