import { useRef, useState } from 'react'
import { limits } from '../../../../lib/kernel/limits.ts'
import type { SavedSkill } from '../../../../lib/skills/library/schema.ts'
import { api, refresh } from '../../../api/index.ts'
import { formatSize } from '../../../documents/format-size.ts'
import { skillReads } from '../../skill-reads.ts'

/** It is under way until it has one of the two. */
export type Import = { key: number; fileName: string; saved?: SavedSkill; refusal?: string }

async function outcomeOf(file: File): Promise<Pick<Import, 'saved' | 'refusal'>> {
  if (file.size > limits.packageBytes) {
    const sizes = `This is ${formatSize(file.size)}, and a package may be ${formatSize(limits.packageBytes)}`
    return { refusal: `${sizes} at most. Leave out its largest files.` }
  }
  // A dropped folder arrives as a file that cannot be read.
  const isReadable = await file.arrayBuffer().then(Boolean, () => false)
  if (!isReadable) return { refusal: 'This cannot be read. If it is a folder, zip it first.' }

  return api('POST /api/skills/import', { file }).then(
    (saved) => ({ saved }),
    (error: Error) => ({ refusal: error.message.replace(/^file: /, '') }),
  )
}

/** The imports of this visit, newest first. */
export function useImports() {
  const [imports, setImports] = useState<Import[]>([])
  const lastKey = useRef(0)

  async function add(files: File[]) {
    const added = files.map((file) => ({ key: ++lastKey.current, fileName: file.name, file }))
    setImports((earlier) => [...added, ...earlier])
    // One at a time, so that two versions of one package are numbered in their order.
    for (const { key, file } of added) {
      const outcome = await outcomeOf(file)
      setImports((all) => all.map((one) => (one.key === key ? { ...one, ...outcome } : one)))
    }
    await refresh(...skillReads)
  }
  return { imports, add }
}
