import { setMaxListeners } from 'node:events'
import { messageOf } from '@dueq/core/errors.ts'
import { isLasting } from '@dueq/core/queue/watcher.ts'
import { systemClock } from '@dueq/core/time/clock.ts'
import type { Queue } from 'dueq'
import type { Arguments } from '../arguments.ts'
import { killChildren } from '../child.ts'
import type { Command } from '../command.ts'
import { stderr, stdout } from '../descriptor.ts'
import { withQueue } from '../edge.ts'
import { type Failure, Interruption, misuse } from '../failure.ts'
import { formatOf } from '../items.ts'
import { printJson, tell, tellError } from '../output.ts'
import { type JobEvent, type Program, ProgramHandler } from '../program-handler.ts'
import { dieBy, withStopListener } from '../signals.ts'

const DEFAULT_RETRY_AFTER_MS = 60_000

export const work: Command = {
  usage: 'QUEUE [OPTIONS] -- PROGRAM [ARGUMENT...]',
  summary: 'Run a program for each job',
  details: `The program gets the item on standard input, as one line of JSON, and the job's facts in
DUEQ_QUEUE, DUEQ_JOB_ID, DUEQ_JOB_ATTEMPT and other DUEQ_JOB_* variables. No shell is used.

Its exit code decides:
  0         The job is done
  65        It fails now, with no further attempt
  75        It runs again after --retry-after, and no attempt is used
  126, 127  The program cannot be run: the job is put back, and dueq stops
  other     It is tried again after its backoff

SIGINT or SIGTERM lets running programs finish. Another, a second or more later, ends them.`,
  operands: 1,
  runsProgram: true,
  options: {
    concurrency: { value: 'N', help: 'Programs running at once (default 1)' },
    limit: { value: 'N', help: 'Stop after this many jobs' },
    'exit-after': { value: 'DURATION', help: 'Take no more jobs after this long' },
    'until-empty': { help: 'Stop once no job is due' },
    timeout: { value: 'DURATION', help: 'End a program after this long, and fail the attempt' },
    'retry-after': { value: 'DURATION', help: 'The pause after exit code 75 (default 1m)' },
    lease: { value: 'DURATION', help: 'How long a job stays reserved if dueq dies (default 30s)' },
    name: { value: 'NAME', repeats: true, help: 'Only jobs with this name' },
    text: { help: 'Pass string items as they are' },
    bytes: { help: 'Pass binary items as they are' },
    'pass-token': { help: 'Let the program see DUEQ_TOKEN' },
    verbose: { help: 'Report each start and success, not only failures' },
  },
  run: (args) => withQueue(args, (queue) => consume(queue, args)),
}

async function consume(queue: Queue, args: Arguments): Promise<void> {
  const exitAfterMs = args.duration('exit-after')
  const untilEmpty = args.flag('until-empty')
  const stopping = new AbortController()
  const ending = new AbortController()
  // Each running program listens.
  setMaxListeners(0, ending.signal)
  let failure: Failure | undefined
  let lastTrouble: string | undefined
  const fail = (why: Failure): void => {
    failure ??= why
    stopping.abort()
  }
  const handler = new ProgramHandler({
    ...programOf(args),
    ending: ending.signal,
    onFatal: fail,
    onEvent(event) {
      lastTrouble = undefined
      report(args, event).catch(fail)
    },
  })
  const consumer = queue.work(handler.handle, {
    concurrency: args.integer('concurrency'),
    limit: args.integer('limit'),
    lease: args.duration('lease'),
    names: args.all('name'),
    untilEmpty,
    signal: stopping.signal,
    onError(error, job) {
      const endsTheCommand = !job && (untilEmpty || isLasting(error))
      if (endsTheCommand || handler.threw(error) || messageOf(error) === lastTrouble) return
      lastTrouble = messageOf(error)
      void tellError(error, lastTrouble, args.flag('json'))
    },
  })
  if (exitAfterMs !== undefined) systemClock.setTimer(() => stopping.abort(), exitAfterMs, true)
  let requests = 0
  const onStop = (signal: NodeJS.Signals): void => {
    requests++
    if (requests === 1) {
      void tell('dueq: Stopping when the running programs have finished. Signal again to end them.')
      stopping.abort()
    } else if (requests === 2) {
      failure = new Interruption(signal, 'Ended the running programs; their jobs go back.')
      ending.abort()
    } else {
      // This process may be waiting for a server that is down.
      killChildren()
      dieBy(signal)
    }
  }
  await withStopListener(onStop, () => consumer.done)
  if (failure) throw failure
}

function programOf(args: Arguments): Program {
  if (!args.program[0]) throw misuse('Name the program after --, as in: dueq work mail -- ./send')
  const timeoutMs = args.duration('timeout')
  const retryAfterMs = args.duration('retry-after') ?? DEFAULT_RETRY_AFTER_MS
  if (timeoutMs === 0 || retryAfterMs === 0) {
    throw misuse('--timeout and --retry-after must be longer than 0.')
  }
  return {
    program: args.program,
    format: formatOf(args),
    timeoutMs,
    retryAfterMs,
    passesToken: args.flag('pass-token'),
    output: args.flag('json') ? stderr : stdout,
  }
}

async function report(args: Arguments, event: JobEvent): Promise<void> {
  const { id, attempt, type, ms, reason } = event
  if (args.flag('json')) {
    await printJson(event)
  } else if (args.flag('verbose') || reason) {
    const time = ms === undefined ? '' : ` after ${ms} ms`
    await tell(`dueq: Job ${id}, attempt ${attempt}: ${type}${time}.${reason ? ` ${reason}` : ''}`)
  }
}
