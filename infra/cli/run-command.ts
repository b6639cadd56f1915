import manifest from '../../package.json' with { type: 'json' }
import { SetupError } from '../local/setup-error.ts'

const help = `Usage: retinue <command>

Commands:
  start           Run Retinue on this machine until Ctrl-C
  -h, --help      Show this help
  -v, --version   Show the version

Settings, as environment variables:
  PORT, HOST                  Where it listens (3000, 127.0.0.1)
  RETINUE_DATA                The folder for all local state (.retinue)
  RETINUE_MODELS              A JSON file that lists the models to offer (an embedded model)
  RETINUE_OPERATOR_TOKEN      The token that creates tenants (made at first start)
  RETINUE_PUBLIC_URL          Where people reach it, if not where it listens
  AWS_ENDPOINT_URL_DYNAMODB   A DynamoDB server to use in place of the built-in one`

/** Answers the exit code. */
export async function runCommand(words: string[]): Promise<number> {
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
