type File = { name: string; mediaType: string; content: string }

export function saveFile({ name, mediaType, content }: File): void {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(new Blob([content], { type: `${mediaType};charset=utf-8` }))
  link.download = name
  link.click()
  // Safari reads the address only some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}
