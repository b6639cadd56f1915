import type { Image, Prompt } from '../schema.ts'

export function imageOf({ images }: Prompt, id: string): Image {
  const image = images?.get(id)
  if (!image) throw new Error(`The prompt came without the bytes of its image ${id}.`)
  return image
}
