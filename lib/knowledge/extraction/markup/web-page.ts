import { limits } from '../../../kernel/index.ts'
import { markdownOf, titleOf } from './html-to-markdown.ts'
import { type Element, findAll, isElement, type Node, parseHtml, textOf } from './tree.ts'

// A web page is read in the caller's process, so all that could multiply it is rationed here.

type Allowance = { nodes: number; addedChars: number }
type Place = { base: string; inContent: boolean; nesting: number; left: Allowance }

const furniture = /^(nav|button|dialog)$/
const furnitureRoles = /^(navigation|banner|contentinfo|search|dialog)$/
/** Within the content these hold notes and credits. */
const pageMargins = /^(aside|footer)$/
const invisible = /display: ?none|visibility: ?hidden/i
/** Each level of these goes over all the text within it again. */
const nestingBlocks = /^(ul|ol|blockquote|table|h[1-6])$/
const mostNesting = 12

const isFurniture = ({ name, attributes }: Element, { inContent }: Place) =>
  furniture.test(name) ||
  furnitureRoles.test(attributes.role ?? '') ||
  invisible.test(attributes.style ?? '') ||
  (!inContent && pageMargins.test(name))

function afford(left: Allowance, chars: number): boolean {
  if (chars > left.addedChars) return false
  left.addedChars -= chars
  return true
}

/** A link within the page tells a reader nothing. */
function absoluteLink({ href }: Element['attributes'], { base, left }: Place) {
  if (!href || href.startsWith('#') || href.length > limits.urlChars) return undefined
  if (base.length > limits.urlChars || !afford(left, base.length)) return undefined
  return URL.canParse(href, base) ? new URL(href, base).href : undefined
}

/** A cell that spans is written out once for each place that it covers. */
function affordsSpan(cell: Element, { left }: Place): boolean {
  const { rowspan, colspan } = cell.attributes
  if (!rowspan && !colspan) return false
  const count = (span = '') => Math.max(Number.parseInt(span, 10) || 1, 1)
  return afford(left, count(rowspan) * (count(colspan) * 4 + textOf(cell).length))
}

function tidy(node: Node, place: Place): Node[] {
  // Lists and quotes put a prefix before each line, so a line counts as a node.
  place.left.nodes -= isElement(node) ? 1 : node.trim().split('\n').length
  if (place.left.nodes < 0) return []
  if (!isElement(node)) return [node]
  if (isFurniture(node, place)) return []

  const nesting = place.nesting + Number(nestingBlocks.test(node.name))
  const name = nesting > mostNesting && nestingBlocks.test(node.name) ? 'div' : node.name
  const inContent = place.inContent || name === 'main' || name === 'article'
  const children = node.children.flatMap((child) => tidy(child, { ...place, inContent, nesting }))

  const { rowspan: _rows, colspan: _columns, ...unspanned } = node.attributes
  const attributes = affordsSpan({ ...node, children }, place) ? node.attributes : unspanned
  const href = name === 'a' ? absoluteLink(attributes, place) : undefined
  return [{ name, attributes: { ...attributes, href }, children }]
}

function baseOf(page: Element, url: string): string {
  const href = findAll(page, 'base')[0]?.attributes.href
  return href && URL.canParse(href, url) ? new URL(href, url).href : url
}

/** What a reader came for, without menus, banners and scripts, and with every link in full. */
export function readHtmlPage(html: string, url: string) {
  const page = parseHtml(html)
  const left = { nodes: limits.webPageNodes, addedChars: limits.toolResponseBytes }
  const place = { base: baseOf(page, url), inContent: false, nesting: 0, left }
  const read = (nodes: Node[]) => markdownOf(nodes.flatMap((node) => tidy(node, place)))

  const text = read(findAll(page, 'main')) || read(page.children)
  return { title: titleOf(page), text, isCut: left.nodes < 0 }
}
