// A door of its own, so that the chat's first script carries no chart.
export { BarChart } from './bar-chart.tsx'
export { Histogram } from './histogram.tsx'
export { type Color, colorAt } from './legend.tsx'
export { LineChart } from './line-chart.tsx'
export { counts } from './units.ts'
