const table = / \|.* \| ?:?---.*/
const heading = /^#{1,6}\s|(?<=\s)#{2,6}\s/gm
const link = /!?\[([^[\]]+)\]\([^()\s]+\)/g
// Stars inside a word or between spaces are arithmetic.
const bold = /(?<![\p{L}\p{N}*])\*\*(?=\S)|(?<=\S)\*\*(?![\p{L}\p{N}])/gu

/** The start of some Markdown as plain words. It may be cut anywhere, so marks need no pair. */
export const previewOf = (excerpt: string) =>
  excerpt
    .replace(table, '…')
    .replace(heading, '')
    .replace(link, '$1')
    .replace(bold, '')
    .replaceAll('`', '')
