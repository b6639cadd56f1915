/** `Application/JSON; charset=utf-8` is `application/json`. */
export const essenceOf = (mediaType: string) => mediaType.split(';')[0]?.trim().toLowerCase() ?? ''

export const isJsonType = (mediaType: string) => /[/+]json$/.test(essenceOf(mediaType))

/** Whether it names one type, and can stand in a header. */
export const isConcreteType = (mediaType: string) =>
  /^[\w.+-]+\/[\w.+-]+( *;[ -~]*)?$/.test(mediaType) && mediaType.length <= 200
