export { defaultOffering } from './default-offering.ts'
export { createEmbeddedModels } from './embedded-models.ts'
export { createStatusPrinter } from './status-printer.ts'
