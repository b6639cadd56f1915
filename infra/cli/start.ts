import { SetupError } from '../local/setup-error.ts'
import { startHost } from '../local/start-host.ts'

/** Longer than a stop should ever take. All state is on disk, so leaving early loses nothing. */
const longestStopMs = 8000

type Host = Awaited<ReturnType<typeof startHost>>

const welcome = ({ url, dataFolder, firstTenant, deps }: Host) => `
Retinue is listening at ${url}, with its data in ${dataFolder}

Sign in as ${firstTenant.ownerEmail} with this link, which works once:
  ${firstTenant.signInUrl}

From then on, the chat is at:
  ${firstTenant.chatUrl}

The operator's console is at:
  ${deps.publicUrl}/operator

Ctrl-C stops it.
`

/** The listeners stay, since one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const askedToStop = () =>
  new Promise<undefined>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) {
      process.on(signal, () => resolve(undefined))
    }
  })

/** `retinue start`. It resolves when the host has stopped. */
export async function start(): Promise<void> {
  const host = await startHost({
    env: process.env,
    print: console.log,
    writeLogLine: console.error,
  })
  // On AWS a stray rejection ends one invocation. Here it would end everyone's.
  process.on('unhandledRejection', (error) => host.deps.log.error('Nothing awaited this.', error))
  const endings = [askedToStop(), ...(host.database.dynoxide ? [host.database.dynoxide.ended] : [])]
  console.log(welcome(host))

  const databaseOutput = await Promise.race(endings)
  setTimeout(() => process.exit(1), longestStopMs).unref()
  await host.stop()
  if (databaseOutput !== undefined) {
    throw new SetupError(`The local database stopped. Start Retinue again.\n${databaseOutput}`)
  }
}
