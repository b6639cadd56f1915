import { ExternalHyperlink, type IRunOptions, type ParagraphChild, Tab, TextRun } from 'docx'
import type { MarkedToken, Token } from 'marked'
import { known, plainTextOf } from '../read-markdown.ts'

type Look = Pick<IRunOptions, 'bold' | 'italics' | 'strike' | 'style'>

/** XML cannot hold these, and Word refuses a whole file for one of them. */
const forbidden = /[^\P{Cc}\t\n]|[\uFFFE\uFFFF]|\p{Surrogate}/gu
const rightToLeft = /^\P{L}*[\p{Script=Arabic}\p{Script=Hebrew}]/u

/** By its first letter, as a browser decides. */
export const isRightToLeft = (text: string) => rightToLeft.test(text) || undefined

export const runsOfText = (text: string, look: Look = {}) =>
  text
    .replace(forbidden, '')
    .split('\n')
    .map((line, index) => {
      const children = line.split('\t').flatMap((part, at) => (at > 0 ? [new Tab(), part] : part))
      return new TextRun({
        ...look,
        children,
        break: index > 0 ? 1 : 0,
        rightToLeft: isRightToLeft(line),
      })
    })

function runsOfToken(token: MarkedToken, look: Look): ParagraphChild[] {
  switch (token.type) {
    case 'strong':
      return runsOf(token.tokens, { ...look, bold: true })
    case 'em':
      return runsOf(token.tokens, { ...look, italics: true })
    case 'del':
      return runsOf(token.tokens, { ...look, strike: true })
    case 'codespan':
      return runsOfText(token.text, { ...look, style: 'InlineCode' })
    // An image is only linked to: fetching it would send its address to a stranger.
    case 'image':
    case 'link': {
      const isSafe = /^(https?|mailto):/i.test(token.href) && URL.canParse(token.href)
      // Word allows no link inside a link.
      if (!isSafe || look.style === 'Hyperlink') return runsOf(token.tokens, look)
      const children = runsOf(token.tokens, { ...look, style: 'Hyperlink' })
      return [new ExternalHyperlink({ link: new URL(token.href).href, children })]
    }
    case 'text':
      return token.tokens ? runsOf(token.tokens, look) : runsOfText(plainTextOf(token), look)
    default:
      return runsOfText(plainTextOf(token), look)
  }
}

export const runsOf = (tokens: Token[], look: Look = {}): ParagraphChild[] =>
  known(tokens).flatMap((token) => runsOfToken(token, look))
