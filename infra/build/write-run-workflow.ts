// Writes the state machine's definition into the folder that its argument names.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { synthesizeRunWorkflow } from './synthesize-run-workflow.ts'

const [folder = '.'] = process.argv.slice(2)
writeFileSync(join(folder, 'run.json'), JSON.stringify(synthesizeRunWorkflow(), null, 2))
