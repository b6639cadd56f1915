import { imageMeta } from 'image-meta'
import { limits } from '../../kernel/index.ts'
import { type Extraction, ImageType } from '../schema.ts'
import { damaged, inDigits, inMegabytes, tooLarge } from './refusals.ts'

/** Reads the header alone. An image that Bedrock would refuse is refused before it is in a thread. */
export function readImage(bytes: Uint8Array): Extraction {
  if (bytes.length > limits.imageBytes) {
    throw tooLarge(
      `An image may be ${inMegabytes(limits.imageBytes)} at most. Scale it down, or save it as a JPEG.`,
    )
  }
  const { type, width, height } = imageMeta(bytes)
  if (!(width > 0 && height > 0)) throw damaged()
  if (Math.max(width, height) > limits.imagePixels) {
    throw tooLarge(
      `An image may be ${inDigits(limits.imagePixels)} pixels wide and high at most, and this is ${width} by ${height}. Scale it down.`,
    )
  }
  const mediaType = ImageType.parse(`image/${type === 'jpg' ? 'jpeg' : type}`)
  return { format: 'image', mediaType, width, height }
}
