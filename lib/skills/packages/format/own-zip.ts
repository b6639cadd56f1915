import { type Folder, filesInOrder } from './folder.ts'

// The earliest time that a zip can hold in every time zone. The same files then give the same bytes.
const mtime = new Date(1980, 1, 1)

/** A zip of one folder of this name, as other readers of the format expect. */
export async function zipFolder(name: string, folder: Folder): Promise<Uint8Array> {
  const { zipSync } = await import('fflate')
  const files = filesInOrder(folder).map(([path, bytes]) => [`${name}/${path}`, bytes])
  return zipSync(Object.fromEntries(files), { mtime })
}

/** Only for what `zipFolder` made, as it checks nothing. */
export async function unzipFolder(zip: Uint8Array): Promise<Folder> {
  const { unzipSync } = await import('fflate')
  const files = Object.entries(unzipSync(zip))
  return new Map(files.map(([path, bytes]) => [path.slice(path.indexOf('/') + 1), bytes]))
}
