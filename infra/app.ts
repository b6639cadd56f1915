import { App } from 'aws-cdk-lib'
import { buildChanged } from './build/build-changed.js'
import { inProject } from './build/project.js'
import { loadOffering } from './stacks/load-offering.ts'
import { RetinueStack } from './stacks/retinue-stack.ts'

const offering = await loadOffering(process.env.RETINUE_MODELS)
await buildChanged(['web'])

new RetinueStack(new App(), { offering, webFolder: inProject('dist', 'web') })
