#!/usr/bin/env node
import { hasCode, messageOf } from '@dueq/core/errors.ts'
import manifest from '../../../package.json' with { type: 'json' }
import { Arguments, choose } from './arguments.ts'
import type { Command } from './command.ts'
import { count, get, list, peek, stats } from './commands/inspect.ts'
import { cancel, clear, pause, resume, retry } from './commands/manage.ts'
import { pop } from './commands/pop.ts'
import { push } from './commands/push.ts'
import { queues } from './commands/queues.ts'
import { token } from './commands/token.ts'
import { exportJobs, importJobs } from './commands/transfer.ts'
import { wake } from './commands/wake.ts'
import { work } from './commands/work.ts'
import { EXIT, exitCodeOf, Interruption, misuse } from './failure.ts'
import { helpFor, overview } from './help.ts'
import { stopWithNpmShell } from './npm-shell.ts'
import { OutputError, print, tellError, writeError } from './output.ts'
import { dieBy } from './signals.ts'

/** How long the last message of an interrupted command may wait for a reader that has paused. */
const LAST_MESSAGE_MS = 1000

const COMMANDS = {
  queues,
  count,
  stats,
  push,
  pop,
  peek,
  list,
  get,
  retry,
  cancel,
  pause,
  resume,
  clear,
  wake,
  export: exportJobs,
  import: importJobs,
  token,
  work,
} satisfies Record<string, Command>
const NAMES = Object.keys(COMMANDS) as (keyof typeof COMMANDS)[]

async function run([first, ...words]: string[]): Promise<unknown> {
  if (first === undefined) {
    await writeError(`${overview(COMMANDS)}\n`)
    return EXIT.usage
  }
  const isVersion = /^(--version|-v)$/i.test(first)
  const isHelp = /^(help|--help|-h)$/i.test(first)
  const extra = isVersion ? words[0] : isHelp ? words[1] : undefined
  if (extra !== undefined) throw misuse(`"${extra}" does not go with ${first}.`)
  if (isVersion) return print(manifest.version)
  if (isHelp) return words[0] ? run([words[0], '--help']) : print(overview(COMMANDS))
  if (first.startsWith('-'))
    throw misuse('The command comes first, then its options. See "dueq --help".')
  const name = choose(first, NAMES, 'The command')
  const command = COMMANDS[name]
  let args: Arguments
  try {
    args = new Arguments(command, words)
  } catch (error) {
    throw misuse(`${messageOf(error)} See "dueq ${name} --help".`)
  }
  return args.flag('help') ? print(helpFor(name, command)) : command.run(args)
}

async function explain(error: unknown, isJson: boolean): Promise<number> {
  const exitCode = exitCodeOf(error)
  // As after `dueq list mail | head`: the reader has all that it wants.
  if (error instanceof OutputError && error.isBrokenPipe) return exitCode
  if (error instanceof Interruption) setTimeout(dieBy, LAST_MESSAGE_MS, error.signal)
  const message = hasCode(error, 'UNAUTHORIZED') ? explainRefusal(error) : messageOf(error)
  await tellError(error, message, isJson)
  if (error instanceof Interruption) dieBy(error.signal)
  return exitCode
}

function explainRefusal(error: unknown): string {
  if (process.env.DUEQ_TOKEN?.trim()) return `${messageOf(error)} Check DUEQ_TOKEN.`
  return "The API needs a token. Set DUEQ_TOKEN to its secret, or to a token made by 'dueq token'."
}

stopWithNpmShell()
const words = process.argv.slice(2)
const ownWords = words.slice(0, words.includes('--') ? words.indexOf('--') : undefined)
const isJson = ownWords.some((word) => word.toLowerCase() === '--json')
const outcome = await run(words).catch((error) => explain(error, isJson))
if (typeof outcome === 'number') process.exitCode = outcome
