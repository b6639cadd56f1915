import { tableText } from '../markup/table-text.ts'
import { type Element, findAll, textOf } from '../markup/tree.ts'
import { checkCellCount } from '../refusals.ts'
import { linesOf } from './drawing-text.ts'
import { showNumber } from './show-number.ts'

/** A series' values by their position. Of categories in several levels, the innermost come first. */
function pointsOf(series: Element, ...names: string[]): Map<string, string> {
  const points = new Map<string, string>()
  for (const point of findAll(series, ...names).flatMap((data) => findAll(data, 'pt'))) {
    const { idx = '' } = point.attributes
    const text = textOf(point).trim()
    const isNoisy = /^-?\d+\.\d{12,}(e-\d+)?$/i.test(text)
    if (!points.has(idx)) points.set(idx, isNoisy ? showNumber(Number(text)) : text)
  }
  return points
}

/** The values that a chart keeps of its sheet: a row for each category, a column for each series. */
export function chartText(chart: Element): string {
  const series = findAll(chart, 'ser')
  const names = series.map((one) => pointsOf(one, 'tx').get('0') ?? '')
  const values = series.map((one) => pointsOf(one, 'val', 'yVal'))
  const categories = series[0] && pointsOf(series[0], 'cat', 'xVal')
  const positions = [...new Set(values.flatMap((points) => [...points.keys()]))]
  checkCellCount(positions.length * series.length)

  const rows = positions.map((at) => [
    categories?.get(at) ?? '',
    ...values.map((points) => points.get(at) ?? ''),
  ])
  const title = findAll(chart, 'title').flatMap(linesOf).join(', ')
  return `Chart${title && `: ${title}`}\n\n${tableText([['Category', ...names], ...rows])}`
}
