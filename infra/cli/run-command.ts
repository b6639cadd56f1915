import manifest from '../../package.json' with { type: 'json' }
import { SetupError } from '../local/setup-error.ts'

const help = `Usage: retinue <command>

Commands:
  start           Run Retinue on this machine until Ctrl-C
  ledger check    Compare budgets and reports with the ledger
  ledger rebuild  Make them anew from the ledger
  -h, --help      Show this help
  -v, --version   Show the version

Settings, as environment variables:
  PORT, HOST                  Where it listens (3000, 127.0.0.1)
  RETINUE_ALLOW_HOSTS         Comma-separated host:port that tools may reach although private
  RETINUE_DATA                The folder for all local state (.retinue)
  RETINUE_MODELS              A JSON file that lists the models to offer (an embedded model)
  RETINUE_OPERATOR_TOKEN      The token that creates tenants (made at first start)
  RETINUE_PROGRAMS            Comma-separated paths of the programs that admins may make tools of
  RETINUE_PUBLIC_URL          Where people reach it, if not where it listens
  AWS_ENDPOINT_URL_DYNAMODB   A DynamoDB server to use in place of the built-in one`

const ledgerHelp = `Usage: retinue ledger check|rebuild (--tenant <slug> | --all) [options]

Compares budgets, rollups and skills' figures with the ledger, or makes them anew from it.
It works through a running host, on this machine or on AWS, and stops no work there.

  --tenant <slug>    One tenant
  --all              Every tenant
  --month <2027-03>  Only this month (all of them)
  --url <address>    The host (where "retinue start" listens with the same settings)
  --json             Print one JSON document

RETINUE_OPERATOR_TOKEN must hold the operator's token.

Exit codes:
  0  Everything agrees with the ledger, or does now
  1  Something differs
  2  The command was not understood
  3  It could not finish. It is safe to run again`

function showProgress(note: string) {
  const { stderr } = process
  if (!stderr.isTTY) return
  stderr.cursorTo(0)
  stderr.clearLine(0)
  stderr.write(note)
}

async function runLedger(args: string[]) {
  if (args.length === 0 || args.some((word) => ['-h', '--help'].includes(word))) {
    console.log(ledgerHelp)
    return 0
  }
  const { ledger } = await import('./ledger.ts')
  const terminal = { print: console.log, printError: console.error, showProgress }
  const exitCode = await ledger(args, process.env, terminal)
  // Exiting would cut short a long report that a pipe has not yet taken.
  await new Promise((resolve) => process.stdout.write('', resolve))
  return exitCode
}

/** Answers the exit code. */
export async function runCommand(words: string[]): Promise<number> {
  if (words[0] === 'ledger') return runLedger(words.slice(1))
  if (words.length === 0 || words.some((word) => ['-h', '--help', 'help'].includes(word))) {
    console.log(help)
    return 0
  }
  const command = words.join(' ')
  if (['-v', '--version'].includes(command)) {
    console.log(manifest.version)
    return 0
  }
  if (command !== 'start') {
    console.error(`There is no command "retinue ${command}".\n\n${help}`)
    return 2
  }

  try {
    const { start } = await import('./start.ts')
    await start()
    return 0
  } catch (error) {
    console.error(error instanceof SetupError ? error.message : error)
    return 1
  }
}
