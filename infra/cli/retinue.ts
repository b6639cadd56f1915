#!/usr/bin/env node
import { requireSupportedNode } from './require-supported-node.js'

requireSupportedNode()
// The SDK warns that its later versions will drop Node 20. Ours is locked to one that has not.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true'

// Imported only now, so that an old Node gets the message above and not a syntax error.
const { runCommand } = await import('./run-command.ts')
process.exit(await runCommand(process.argv.slice(2)))
