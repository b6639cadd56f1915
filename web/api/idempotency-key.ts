// `crypto.randomUUID` is missing from pages that are served over plain HTTP.
export const newIdempotencyKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-')
