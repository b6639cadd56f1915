import { cpSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { Code } from 'aws-cdk-lib/aws-lambda'
import { buildSync } from 'esbuild'
import { bundleLayout } from '../../functions/aws/bundle-layout.ts'
import { inProject } from '../build/project.js'

type Contents = { offeringText: string; webFolder?: string }

// CommonJS dependencies ask for Node's own modules with `require`, which an ES module lacks.
const defineRequire = `import { createRequire as makeRequire } from 'node:module';
const require = makeRequire(import.meta.url);`

function compile(folder: string, outdir: string) {
  buildSync({
    absWorkingDir: inProject(),
    entryPoints: [`functions/${folder}/lambda.ts`],
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    // What is imported lazily stays out of the cold start.
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node24',
    // Only the AWS SDK's ES modules can be trimmed to the commands in use.
    mainFields: ['module', 'main'],
    banner: { js: defineRequire },
    // Names are kept, so that a stack trace reads without a source map.
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 200,
  })
}

/** The code of `functions/<folder>/lambda.ts` with all that it imports, the AWS SDK included. */
export function bundleFunction(assemblyFolder: string, folder: string, contents: Contents): Code {
  const path = resolve(assemblyFolder, 'bundles', folder)
  rmSync(path, { recursive: true, force: true })
  compile(folder, path)
  writeFileSync(join(path, bundleLayout.offering), contents.offeringText)
  if (contents.webFolder)
    cpSync(contents.webFolder, join(path, bundleLayout.web), { recursive: true })
  return Code.fromAsset(path)
}
