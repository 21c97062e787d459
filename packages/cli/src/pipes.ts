import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, existsSync, openSync } from 'node:fs'
import { Socket } from 'node:net'
import { messageOf } from '@dueq/core/errors.ts'

const SHELL = '/bin/sh'
/** Prints the id of a process that has a new pipe as each of 4, 5 and 6, until its input ends. */
const PIPE_MAKER = `exec 3<&0
: | { exec 4<&0; : | { exec 5<&0; : | { exec 6<&0
read pid rest </proc/self/stat; echo $pid; read end <&3; }; }; }`
const FIRST_PIPE = 4

export interface PipedChild {
  child: ChildProcess
  /** This process's ends of the child's standard input, output and error. */
  streams: [Socket, Socket | null, Socket]
}

/** The descriptors of a pipe's two ends. */
interface Pipe {
  ours: number
  theirs: number
}

/**
 * Starts a program with a pipe as each standard stream, except that `terminal`, if given, is its
 * output. Rejects if it could not be started.
 *
 * What Node calls a pipe is a socket, and Linux cannot open one by name: `cat /dev/stdin` and
 * `> /dev/stderr` fail on it. Node has no call that makes a real pipe, so a shell makes them and
 * they are opened through /proc. Unlike a named pipe or a file, that needs no writable disk.
 */
export async function spawnPiped(
  [file = '', ...args]: string[],
  options: SpawnOptions,
  terminal: number | undefined,
): Promise<PipedChild> {
  const needsPipes = process.platform === 'linux' && [SHELL, '/proc/self'].every(existsSync)
  const pipes = needsPipes ? await makePipes() : undefined
  const stdio = [0, 1, 2].map((fd) => (fd === 1 && terminal) || (pipes?.[fd]?.theirs ?? 'pipe'))
  const ends = pipes?.map(
    ({ ours }, fd) => new Socket({ fd: ours, readable: fd > 0, writable: !fd }),
  )
  try {
    const child = spawn(file, args, { ...options, stdio })
    await once(child, 'spawn')
    return { child, streams: (ends ?? child.stdio) as PipedChild['streams'] }
  } catch (error) {
    for (const end of ends ?? []) end.destroy()
    throw error
  } finally {
    for (const { theirs } of pipes ?? []) closeSync(theirs)
  }
}

async function makePipes(): Promise<Pipe[]> {
  // Detached, so that Ctrl-C does not reach it.
  const maker = spawn(SHELL, ['-c', PIPE_MAKER], {
    env: {},
    stdio: ['pipe', 'pipe', 'ignore'],
    detached: true,
  })
  const opened: number[] = []
  try {
    await once(maker, 'spawn')
    const [line] = await Promise.race([once(maker.stdout, 'data'), once(maker, 'close')])
    if (!Buffer.isBuffer(line)) throw new Error(`${SHELL} ended early`)
    const open = (fd: number, isWritten: boolean): number => {
      opened.push(openSync(`/proc/${Number(line)}/fd/${FIRST_PIPE + fd}`, isWritten ? 'w' : 'r'))
      return opened.at(-1) as number
    }
    return [0, 1, 2].map((fd) => ({ ours: open(fd, fd === 0), theirs: open(fd, fd > 0) }))
  } catch (error) {
    for (const fd of opened) closeSync(fd)
    throw new Error(`its pipes could not be made (${messageOf(error)})`)
  } finally {
    maker.stdin?.destroy()
  }
}
