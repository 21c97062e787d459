import type { ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { sleep, systemClock } from '@dueq/core/time/clock.ts'
import { type Descriptor, stderr } from './descriptor.ts'
import { spawnPiped } from './pipes.ts'
import { Relay } from './relay.ts'
import { unlessAborted } from './signals.ts'

/** How long a program has between SIGTERM and SIGKILL. */
const KILL_GRACE_MS = 5000
const TAIL_BYTES = 4096
const HAS_GROUPS = process.platform !== 'win32'

export interface Run {
  program: string[]
  input: string | Uint8Array
  env: NodeJS.ProcessEnv
  /** Gets its standard output. */
  output: Descriptor
  timeoutMs: number | undefined
  /** Ends it. */
  signal: AbortSignal
}

export interface Ending {
  /** The exit code, or the name of the signal that ended it. */
  status: number | string
  /** What ended it early. `signal` also counts while its output has yet to be written. */
  endedBy: 'signal' | 'timeout' | undefined
  /** Why its standard output could not be written. */
  outputError: NodeJS.ErrnoException | undefined
  /** The end of what it wrote to standard error. */
  errorTail: string
}

const running = new Set<ChildProcess>()

/** Runs a program until it has ended and its output is written. Rejects if it could not start. */
export async function runChild({ program, input, env, output, ...limits }: Run): Promise<Ending> {
  // In a group of its own, Ctrl-C does not reach it, and ending it ends what it started.
  const options = { env, detached: HAS_GROUPS }
  const terminal = output.isTerminal ? output.fd : undefined
  const { child, streams } = await spawnPiped(program, options, terminal)
  const [inputPipe, outputPipe, errorPipe] = streams
  // A program need not read its input.
  inputPipe.on('error', () => {}).end(input)
  // Closing the pipe lets the program know that its output goes nowhere.
  const outputRelay = outputPipe && new Relay(outputPipe, output, () => outputPipe.destroy())
  const errorRelay = new Relay(errorPipe, stderr)
  let tail = Buffer.alloc(0)
  errorPipe.on('data', (chunk: Buffer) => {
    tail = Buffer.concat([tail, chunk]).subarray(-TAIL_BYTES)
  })

  const errorsClosed = new AbortController()
  errorPipe.on('close', () => errorsClosed.abort())
  running.add(child)
  let { status, endedBy } = await waitForExit(child, errorsClosed.signal, limits)
  running.delete(child)
  inputPipe.destroy()

  await Promise.all([outputRelay?.drain(), errorRelay.drain()])
  if (outputRelay && !(await outputRelay.flush(limits.signal))) endedBy ??= 'signal'
  await errorRelay.flush(limits.signal)
  return { status, endedBy, outputError: outputRelay?.error, errorTail: tail.toString().trim() }
}

/** For when this process is about to die, after which nothing would end them. */
export function killChildren(): void {
  for (const child of running) send(child, 'SIGKILL')
}

/** `groupEnded` aborts when nothing that the program started holds its standard error open. */
async function waitForExit(
  child: ChildProcess,
  groupEnded: AbortSignal,
  { signal, timeoutMs }: Pick<Run, 'signal' | 'timeoutMs'>,
): Promise<Pick<Ending, 'status' | 'endedBy'>> {
  const exit = once(child, 'exit')
  let endedBy: Ending['endedBy']
  let killing: Promise<void> | undefined
  const end = (cause: Ending['endedBy']): void => {
    if (endedBy) return
    endedBy = cause
    send(child, 'SIGTERM')
    const cancelKill = systemClock.setTimer(() => send(child, 'SIGKILL'), KILL_GRACE_MS)
    const graceOver = sleep(systemClock, KILL_GRACE_MS, groupEnded)
    killing = Promise.all([exit, graceOver]).then(() => {
      cancelKill()
      send(child, 'SIGKILL')
    })
  }
  const cancelTimer = systemClock.setTimer(() => end('timeout'), timeoutMs ?? Infinity)
  await unlessAborted(exit, signal).catch(() => end('signal'))
  const [code, signalName] = await exit
  cancelTimer()
  await killing
  return { status: code ?? signalName, endedBy }
}

function send(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (HAS_GROUPS) process.kill(-(child.pid as number), signal)
    else child.kill(signal)
  } catch {
    // The whole group has ended already.
  }
}
