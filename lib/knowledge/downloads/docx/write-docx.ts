import {
  Document,
  type IParagraphOptions,
  Packer,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  WidthType,
} from 'docx'
import type { MarkedToken, Token, Tokens } from 'marked'
import { known, readMarkdown } from '../read-markdown.ts'
import { isRightToLeft, runsOf, runsOfText } from './inline.ts'
import {
  deepestLevel,
  indentStep,
  listLevels,
  shaded,
  styles,
  textWidth,
  thinLine,
} from './styles.ts'

type Block = Paragraph | Table
/** `lists` gathers how many numbered lists start at each number, since each counts by itself. */
type Place = { level: number; paragraph: IParagraphOptions; lists: Map<number, number> }

const headings = ['Heading1', 'Heading2', 'Heading3', 'Heading4', 'Heading5', 'Heading6'] as const

const paragraphOf = (text: string, tokens: Token[], options: IParagraphOptions) =>
  new Paragraph({ ...options, children: runsOf(tokens), bidirectional: isRightToLeft(text) })

function tableOf({ header, rows }: Tokens.Table): Table {
  const cellOf = ({ tokens, align, header: isHeader }: Tokens.TableCell) => {
    const children = runsOf(tokens, { bold: isHeader || undefined })
    const paragraph = new Paragraph({ style: 'Cell', alignment: align ?? undefined, children })
    return new TableCell({ children: [paragraph], shading: isHeader ? shaded : undefined })
  }
  const line = thinLine
  return new Table({
    width: { size: 100, type: WidthType.PERCENTAGE },
    columnWidths: header.map(() => Math.floor(textWidth / header.length)),
    margins: { left: 100, right: 100 },
    borders: {
      top: line,
      bottom: line,
      left: line,
      right: line,
      insideHorizontal: line,
      insideVertical: line,
    },
    rows: [header, ...rows].map(
      (cells) =>
        new TableRow({ tableHeader: cells === header || undefined, children: cells.map(cellOf) }),
    ),
  })
}

function numberingOf({ ordered, start }: Tokens.List, { lists, level }: Place) {
  if (!ordered) return { reference: 'bullets', level }
  const instance = lists.get(Number(start)) ?? 0
  lists.set(Number(start), instance + 1)
  return { reference: `from-${Number(start)}`, instance, level }
}

function listOf(list: Tokens.List, place: Place): Block[] {
  const numbering = numberingOf(list, place)
  const inside = {
    ...place,
    level: Math.min(place.level + 1, deepestLevel),
    paragraph: { indent: { left: indentStep * (place.level + 1) } },
  }
  return list.items.flatMap(({ text, tokens }) => {
    // The marker goes on the item's first line, and what follows is indented to match.
    const blocks = known(tokens)
    const end = blocks.findIndex(({ type }) => type !== 'checkbox') + 1
    const lead = blocks[end - 1]?.type
    const first = blocks.slice(0, lead === 'text' || lead === 'paragraph' ? end : 0)
    const inline = first.flatMap((token) => (token.type === 'paragraph' ? token.tokens : token))
    return [
      paragraphOf(text, inline, { numbering }),
      ...blocksOf(blocks.slice(first.length), inside),
    ]
  })
}

function blocksOfToken(token: MarkedToken, place: Place): Block[] {
  switch (token.type) {
    case 'heading':
      return [paragraphOf(token.text, token.tokens, { heading: headings[token.depth - 1] })]
    case 'paragraph':
    case 'text':
      return [paragraphOf(token.text, token.tokens ?? [token], place.paragraph)]
    case 'html':
      return [new Paragraph({ ...place.paragraph, children: runsOfText(token.text.trimEnd()) })]
    case 'code':
      return [
        new Paragraph({ ...place.paragraph, style: 'Code', children: runsOfText(token.text) }),
      ]
    case 'blockquote':
      return blocksOf(token.tokens, { ...place, paragraph: { style: 'Quote' } })
    case 'list':
      return listOf(token, place)
    case 'table':
      // Word joins two tables that touch.
      return [tableOf(token), new Paragraph({ style: 'Cell' })]
    case 'hr':
      return [new Paragraph({ border: { bottom: thinLine } })]
    default:
      return []
  }
}

const blocksOf = (tokens: Token[], place: Place): Block[] =>
  known(tokens).flatMap((token) => blocksOfToken(token, place))

/** Markdown with Word's own headings, lists, tables and links, so that it can be edited there. */
export function writeDocx(markdown: string): Promise<Uint8Array> {
  const lists = new Map<number, number>()
  const children = blocksOf(readMarkdown(markdown), { level: 0, paragraph: {}, lists })
  const numbered = [...lists.keys()].map((start) => ({
    reference: `from-${start}`,
    levels: listLevels(start),
  }))
  const numbering = { config: [{ reference: 'bullets', levels: listLevels() }, ...numbered] }
  const authors = { creator: 'Retinue', lastModifiedBy: 'Retinue' }
  return Packer.toBuffer(new Document({ ...authors, styles, numbering, sections: [{ children }] }))
}
