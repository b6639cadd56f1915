export function saveBlob(name: string, blob: Blob): void {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(blob)
  link.download = name
  link.click()
  // Safari reads the address only some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}

type File = { name: string; mediaType: string; content: string }

export const saveFile = ({ name, mediaType, content }: File) =>
  saveBlob(name, new Blob([content], { type: `${mediaType};charset=utf-8` }))
