import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'

/** For tests: runs the simulation apart from Vitest's module loader, which makes it far slower. */
export function runCommand(...args: string[]): Promise<{ stdout: string }> {
  return promisify(execFile)(process.execPath, [join(import.meta.dirname, 'run.ts'), ...args])
}
