import { execFile } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import type { Stats } from 'dueq'

export interface Strain {
  ms: number
  /** The longest that another caller waited meanwhile. */
  waitMs: number
  /** The most heap in use after any commit, garbage included. */
  heapBytes: number
  bytesRead: number
  bytesWritten: number
  largestWriteBytes: number
}

const pathOf = (file: string): string => fileURLToPath(new URL(file, import.meta.url))

/** A Durable Object's 128 MB: this much for old objects, and three times 4 MB for young ones. */
const HEAP_FLAGS = ['--max-old-space-size=116', '--max-semi-space-size=4']
/** What these hold is the callers' own promises, a few kilobytes each, and not the queue's. */
const CALLERS_CASES = ['pending results', 'waiting pops']

async function runChild<T>(folder: string, name: string, ...rest: string[]): Promise<T> {
  const flags = CALLERS_CASES.includes(name) ? [] : HEAP_FLAGS
  const program = ['--import', pathOf('../../scripts/source-paths.mjs'), pathOf('child.ts')]
  const args = [...flags, '--no-warnings', ...program, folder, name, ...rest]
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout)
}

async function inFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'dueq-strain-'))
  return use(folder).finally(() => rm(folder, { recursive: true }))
}

/** Runs a case in a process of its own, with 128 MB of heap and its records in a file. */
export function runCase(name: string, size: number): Promise<Strain> {
  return inFolder((folder) => runChild(folder, name, String(size)))
}

/** Kills a case in the middle, and gives the counts at which the next process comes to rest. */
export function killCase(name: string, size: number): Promise<Stats> {
  return inFolder(async (folder) => {
    const ending = await runChild(folder, name, String(size), 'kill').catch((error) => error)
    if (Object(ending).signal !== 'SIGKILL')
      throw new Error('It was not killed.', { cause: ending })
    return runChild(folder, name, String(size), 'resume')
  })
}
