import { messageOf } from '@dueq/core/errors.ts'
import { PermanentError, RetryLater, type RunningJob } from 'dueq'
import { type Ending, runChild } from './child.ts'
import type { Descriptor } from './descriptor.ts'
import { EXIT, Failure } from './failure.ts'
import { explainMisfit, type Format, render } from './items.ts'
import { withoutToken } from './output.ts'

// From sysexits.h.
const EX_DATAERR = 65
const EX_TEMPFAIL = 75

export interface JobEvent {
  type: 'started' | 'done' | 'retrying' | 'failed' | 'released' | 'dropped'
  id: string
  attempt: number
  ms?: number
  reason?: string
}

export interface Program {
  program: string[]
  format: Format
  timeoutMs: number | undefined
  retryAfterMs: number
  passesToken: boolean
  output: Descriptor
}

interface ProgramOptions extends Program {
  /** Ends the running programs, through no fault of their jobs. */
  ending: AbortSignal
  onEvent(event: JobEvent): void
  /** No other job would fare better, so the consumer must stop. */
  onFatal(failure: Failure): void
}

/** A handler that runs a program, and turns the way it ends into a verdict on the job. */
export class ProgramHandler {
  readonly #options: ProgramOptions
  readonly #thrown = new WeakSet<object>()

  constructor(options: ProgramOptions) {
    this.#options = options
  }

  /** Whether this error is a verdict, which `onEvent` has heard of. */
  threw(error: unknown): boolean {
    return this.#thrown.has(error as object)
  }

  readonly handle = async (item: unknown, job: RunningJob): Promise<void> => {
    const { onEvent } = this.#options
    const { id, attempt } = job
    const startedAt = performance.now()
    onEvent({ type: 'started', id, attempt })
    const error = await this.#run(item, job)
    const ms = Math.round(performance.now() - startedAt)
    const reason = job.signal.aborted ? messageOf(job.signal.reason) : error?.message.split('\n')[0]
    onEvent({ type: outcomeOf(job, error), id, attempt, ms, reason })
    if (!error) return
    // A stack would show this command's code, not the program's.
    error.stack = undefined
    this.#thrown.add(error)
    throw error
  }

  async #run(item: unknown, job: RunningJob): Promise<Error | undefined> {
    const { program, format, output, timeoutMs, ending, passesToken } = this.#options
    const input = await render(item, format)
    if (input === undefined) {
      return new PermanentError(`The program was not run: ${await explainMisfit(item, format)}`)
    }
    const end = new AbortController()
    const signals = [job.signal, ending]
    const onAbort = (): void => end.abort()
    for (const signal of signals) signal.addEventListener('abort', onAbort)
    if (signals.some((signal) => signal.aborted)) onAbort()
    try {
      const env = environmentFor(job, passesToken)
      const { signal } = end
      return this.#verdictOn(await runChild({ program, input, env, output, timeoutMs, signal }))
    } catch (error) {
      const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT'
      if (isMissing) return this.#cannotRun(EXIT.commandNotFound, 'it was not found')
      return this.#cannotRun(EXIT.cannotRun, messageOf(error))
    } finally {
      for (const signal of signals) signal.removeEventListener('abort', onAbort)
    }
  }

  #verdictOn(ended: Ending): Error | undefined {
    const { status, endedBy, outputError } = ended
    if (outputError) {
      const why = `Could not write the program's output: ${outputError.message}.`
      this.#options.onFatal(new Failure(EXIT.failed, `${why} No attempt was used.`))
      return new RetryLater(0, 'Its output could not be written.')
    }
    // A program that is told to end may exit with 0 and its work undone.
    if (endedBy === 'signal') return new RetryLater(0, 'The program was ended early.')
    if (endedBy === 'timeout') {
      return new Error(describe(`Ran past its timeout of ${this.#options.timeoutMs} ms.`, ended))
    }
    if (status === 0) return undefined
    if (status === EXIT.cannotRun || status === EXIT.commandNotFound) {
      return this.#cannotRun(status, `it exited with ${status}`)
    }
    const how = typeof status === 'number' ? `Exited with ${status}.` : `Ended by ${status}.`
    if (status === EX_TEMPFAIL) return new RetryLater(this.#options.retryAfterMs, how)
    return new (status === EX_DATAERR ? PermanentError : Error)(describe(how, ended))
  }

  #cannotRun(exitCode: number, why: string): RetryLater {
    const message = `Could not run "${this.#options.program[0]}": ${why}. No attempt was used.`
    this.#options.onFatal(new Failure(exitCode, message))
    return new RetryLater(0, 'Its program could not be run.')
  }
}

function describe(how: string, { errorTail }: Ending): string {
  return withoutToken(`${how}\n${errorTail}`.trim())
}

function outcomeOf(job: RunningJob, error: Error | undefined): JobEvent['type'] {
  if (job.signal.aborted) return 'dropped'
  if (!error) return 'done'
  if (error instanceof RetryLater) return 'released'
  return error instanceof PermanentError || job.failures + 1 >= job.maxAttempts
    ? 'failed'
    : 'retrying'
}

function environmentFor(job: RunningJob, passesToken: boolean): NodeJS.ProcessEnv {
  const facts = {
    DUEQ_QUEUE: job.queue,
    DUEQ_JOB_ID: job.id,
    DUEQ_JOB_NAME: job.name,
    DUEQ_JOB_KEY: job.key,
    DUEQ_JOB_GROUP: job.group,
    DUEQ_JOB_PRIORITY: job.priority,
    DUEQ_JOB_ETA: new Date(job.eta).toISOString(),
    DUEQ_JOB_ATTEMPT: job.attempt,
    DUEQ_JOB_FAILURES: job.failures,
    DUEQ_JOB_MAX_ATTEMPTS: job.maxAttempts,
  }
  // What is `undefined` is left out, even if this process has it. No variable can hold a NUL.
  const env = { ...process.env }
  for (const [name, fact] of Object.entries(facts))
    env[name] = fact?.toString().replaceAll('\0', '\ufffd')
  if (!passesToken) env.DUEQ_TOKEN = undefined
  return env
}
