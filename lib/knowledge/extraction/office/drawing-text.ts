import { type Element, findAll, localName, textOf } from '../markup/tree.ts'

export const lineOf = (paragraph: Element) =>
  findAll(paragraph, 't', 'br')
    .map((run) => (localName(run.name) === 'br' ? ' ' : textOf(run)))
    .join('')
    .trim()

export const linesOf = (parent: Element) => findAll(parent, 'p').map(lineOf).filter(Boolean)
