const closingTag = /<\/(\w+)/g

/** Text must not be able to close a frame of the template that it fills, and speak as the prompt. */
export function keepInFrames(template: string, text: string): string {
  const frames = new Set(Array.from(template.matchAll(closingTag), ([, name]) => name))
  return text.replace(closingTag, (tag, name: string) =>
    frames.has(name.toLowerCase()) ? `<\\/${name}` : tag,
  )
}
