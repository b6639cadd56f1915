export { defineRunWorkflow } from './define-run-workflow.ts'
